// The modules in ts/wasm, and which of their sets the checks have time for.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { modules, root } from '../../scripts/modules.ts';
import { toText } from './text.js';

export const allSets = modules.flatMap(({ sets }) => sets);
export const slowSets = allSets.filter((set) => /^GPV-Matrix-(?!128)/.test(set));
export const quickSets = allSets.filter((set) => !slowSets.includes(set));

/** A scalar key of these takes minutes to check, and runs the same code as a smaller one. */
const isHuge = (set) => /^GPV-Matrix-(512|1024)/.test(set);

export const wasmBuilds = (sets) =>
  sets.flatMap((set) =>
    ['simd', ...(isHuge(set) ? [] : ['scalar'])].map((backend) => [set, backend]),
  );

export const moduleOf = (set) => modules.find(({ sets }) => sets.includes(set));

/** `build` is a backend, and then ` lean` for the file without key generation. */
export function shippedBytes(set, build) {
  const [backend, file = 'name'] = build.split(' ');
  return readFileSync(join(root, 'ts/wasm', `${moduleOf(set)[file]}.${backend}.wasm`));
}

export const shippedText = (set, build) => toText(shippedBytes(set, build));

/** Finds each `declassified` in that text, and the instruction that gets its value. */
export const VALUE_MARK = /(local\.get \d+)\n\s*nop\n(?=\s*i32\.const)/g;
