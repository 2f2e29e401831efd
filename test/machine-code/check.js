// Checks the code that V8 makes from a module.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { toBytes } from '../constant-time/text.js';
import { expandedKey } from '../constant-time/tracked.js';
import { compile } from './engines.js';
import { follow } from './follow.js';
import { findSecrets } from './secrets.js';
import { SECRET } from './values.js';

/**
 * Wasm instructions for which V8 may call a C function, whose code it does not print. `public` are
 * the C arguments that must be so, and `operands` those that the result is made from.
 */
const HELPERS = {
  'memory.copy': { params: 'i32 i32 i32', public: [0, 1, 2, 3, 4, 5], operands: [] },
  'memory.fill': { params: 'i32 i32 i32', public: [0, 1, 2, 4], operands: [] },
  'i32.ctz': { params: 'i32', result: 'i32', public: [0], operands: [0] },
  'i32.rotl': { params: 'i32 i32', result: 'i32', public: [1], operands: [0] },
  'i64.rotl': { params: 'i64 i64', result: 'i64', public: [1], operands: [0] },
};

const folder = mkdtempSync(join(tmpdir(), 'lattice-machine-code-'));
afterAll(() => rmSync(folder, { recursive: true }));
let saved = 0;
function save(bytes) {
  const file = join(folder, `${saved++}.wasm`);
  writeFileSync(file, bytes);
  return file;
}

/** One function for each helper. Compiled beside a module, it shows where the C functions are. */
const helperFunctions = Object.entries(HELPERS).map(([op, { params, result = '' }]) => {
  const operands = params.split(' ').map((_, i) => `local.get ${i}`);
  return `(func $${op} (export "${op}") (param ${params}) (result ${result}) ${operands.join(' ')} ${op})`;
});
const helpersFile = save(toBytes(`(module (memory 1) ${helperFunctions.join(' ')})`));

function findHelpers(processor, listing) {
  const functions = Object.keys(HELPERS).map((_, index) => ({ index, params: [] }));
  const callsOf = (code) => follow(processor, code, { functions }, new Map()).calls;
  return new Map(
    listing
      .filter(({ name }) => name in HELPERS)
      .flatMap((code) => callsOf(code).map((address) => [address, HELPERS[code.name]])),
  );
}

/** What `check` needs to know of a module. `build` is as for `shippedBytes`. */
export function prepare(bytes, sets, build) {
  const file = save(bytes);
  const key = Buffer.from(expandedKey(sets[0])).toString('hex');
  const use = [sets[0], key, ...(build.endsWith('lean') ? [] : ['generate'])];
  return { file, use, ...findSecrets(file, sets, build) };
}

/**
 * `leaks` are the uses of a secret that could show in the time taken. The rest guards the check
 * itself: `lost` are stores of a secret in the wasm whose value it took to be public, `compared` is
 * the share of such stores that it could place, and `compiled` the share of functions with code.
 */
export async function check(module, engine, compiler) {
  const { processor } = engine;
  const listing = await compile(engine, compiler, [helpersFile, module.file], module.use);
  const helpers = findHelpers(processor, listing);
  const ran = module.functions.filter(({ ran }) => ran);
  const results = ran.flatMap(({ name, stores }) =>
    listing
      .filter((code) => code.name === name && compiler.startsWith(code.compiler))
      .map((code) => ({
        name,
        secretStores: stores.filter((store) => store.isSecret()),
        ...follow(processor, code, module, helpers),
      })),
  );
  const stores = results.flatMap(({ name, secretStores, stored }) =>
    secretStores.map(({ position }) => ({ in: name, position, value: stored.get(position) })),
  );
  const placed = stores.filter(({ value }) => value);
  return {
    leaks: results.flatMap(({ leaks }) => leaks),
    lost: placed.filter(({ value }) => value !== SECRET),
    compared: placed.length / stores.length,
    compiled: new Set(results.map(({ name }) => name)).size / ran.length,
  };
}
