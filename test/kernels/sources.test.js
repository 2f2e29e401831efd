import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { hashOf, headerOf, modules, root } from '../../scripts/modules.ts';
import { abiModule } from '../../scripts/wasm/abi.ts';
import { parameterHeader } from '../../scripts/wasm/headers.ts';
import { generatedSchemes } from '../../scripts/wasm/schemes.ts';

const MEND = 'Run: npm run build:wasm';
const read = (path) => readFileSync(join(root, path), 'utf8').replaceAll('\r\n', '\n');

it.each(modules)('the wasm of $name was built from its records and its sources', (module) => {
  expect(read(`wasm-src/${headerOf(module.name)}`), MEND).toBe(parameterHeader(module));
  expect(read(`ts/wasm/${module.name}.sources.sha256`).trim(), MEND).toBe(hashOf(module));
});

it('the generated TypeScript is that of the records and of abi.h', () => {
  for (const [path, text] of [['ts/generated/abi.ts', abiModule()], ...generatedSchemes()]) {
    expect(read(path), MEND).toBe(text);
  }
});
