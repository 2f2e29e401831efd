// Native programs from a changed copy of the C.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { buildProbe } from '../samplers/native.js';
import { projectRoot } from '../support/needs.js';

/** The module of `set`, followed by the file `main` of this folder. An edit is [file, from, to]. */
export function buildAltered(set, folder, main, edits) {
  const form = set.ring ? 'ring' : 'matrix';
  const module = `schemes/gpv/${form}.c`;
  const copy = join(projectRoot, 'build/gpv-faults', folder);
  cpSync(join(projectRoot, 'wasm-src'), copy, { recursive: true });
  const text = readFileSync(new URL(main, import.meta.url), 'utf8');
  for (const [file, from, to] of [...edits, [module, `/${form}.h"`, `/${form}.h"\n${text}`]]) {
    const parts = readFileSync(join(copy, file), 'utf8').split(from);
    expect(parts, `${file} has "${from}" once`).toHaveLength(2);
    writeFileSync(join(copy, file), parts.join(to));
  }
  return buildProbe(join(copy, module), `gpv-${form}`);
}
