import { join } from 'node:path';
import { expect, it } from 'vitest';
import { sourceHash } from '../../scripts/modules.ts';
import { buildNative, missingFor } from '../../scripts/native.ts';
import { condition, describeNeeding, tool } from '../support/needs.js';
import { run } from '../support/process.js';
import { moduleOf } from './shipped.js';

const valgrind = tool('valgrind');
const objdump = tool('objdump');
const missing = missingFor('avx2');
export const needs = [valgrind, objdump, condition(!missing, missing)];

const DIVISIONS = join(import.meta.dirname, 'divisions.h');
// The last flag makes the cache of builds notice a change to that header.
const FLAGS = ['-DLATTICE_CHECK_SECRETS', '-gdwarf-4', '-g1', '-include', DIVISIONS];
FLAGS.push(`-DDIVISIONS_${sourceHash(DIVISIONS)}`);

/** Rejects, with Valgrind's report, on a leak. `source` stands in for the module's own. */
export async function memcheck(set, backend, signatures, source = moduleOf(set).source) {
  const module = { ...moduleOf(set), source };
  const main = ['test/constant-time/secrets.c'];
  const { path } = await buildNative(module, backend, { flags: FLAGS, main });
  const code = await run(objdump.path, ['-d', '--no-show-raw-insn', path]);
  expect(code.match(/:\t[fiv]*(div|sqrt).*/g), 'divisions that divisions.h misses').toBeNull();
  const options = ['--quiet', '--error-exitcode=1', '--log-fd=1'];
  const args = [...options, path, `${module.sets.indexOf(set)}`, `${signatures}`];
  return run(valgrind.path, args, { timeout: 0 });
}

export function describeMemcheck(sets, signatures, backends = ['scalar', 'avx2']) {
  describeNeeding(
    needs,
    'no branch, address or division depends on a secret, under Valgrind',
    () => {
      const builds = sets.flatMap((set) => backends.map((backend) => [set, backend]));
      it.each(builds)('%s, %s', async (set, backend) => {
        expect(await memcheck(set, backend, signatures)).toBe('');
      });
    },
  );
}
