// npm run build:wasm [-- --all]: from the records and the C to all that is generated and committed:
// wasm-src/sets, ts/wasm and ts/generated. Compiles the modules whose sources changed, or all.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { hashOf, headerOf, type Module, modules, root } from './modules.ts';
import { abiModule } from './wasm/abi.ts';
import { BACKENDS, type Backend, compile } from './wasm/emcc.ts';
import { parameterHeader } from './wasm/headers.ts';
import { emscriptenEnvironment } from './wasm/toolchain.ts';

const FOLDERS = ['wasm-src/sets', 'ts/wasm', 'ts/generated/modules'];
const wanted = new Set([join(root, 'ts/wasm/wasm.d.ts')]);

function write(file: string, contents: string | Uint8Array): void {
  const path = join(root, file);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  wanted.add(path);
}

async function buildModule(module: Module, again: boolean): Promise<void> {
  const stamp = `ts/wasm/${module.name}.sources.sha256`;
  const backends = Object.keys(BACKENDS) as Backend[];
  const builds = backends.flatMap((backend) => [
    { name: module.name, backend, flags: [] },
    ...(module.lean ? [{ name: module.lean, backend, flags: ['-DWITHOUT_GENERATION'] }] : []),
  ]);
  const files = [...builds.map(({ name, backend }) => `ts/wasm/${name}.${backend}.wasm`), stamp];
  for (const file of files) wanted.add(join(root, file));
  const hash = `${hashOf(module)}\n`;
  const built = files.every((file) => existsSync(join(root, file)));
  if (!again && built && readFileSync(join(root, stamp), 'utf8').trim() === hash.trim()) return;

  const env = emscriptenEnvironment();
  const [checked, ...shipped] = await Promise.all([
    compile(env, module, 'simd', ['-DLATTICE_DEBUG']),
    ...builds.map(({ backend, flags }) => compile(env, module, backend, flags)),
  ]);
  (await import('./wasm/trial.ts')).trial(module, checked);
  for (const [i, contents] of [...shipped, hash].entries()) write(files[i], contents);
  console.log(`built ${module.name}`);
}

async function main(): Promise<void> {
  const { all = false } = parseArgs({ options: { all: { type: 'boolean' } } }).values;
  // Every record is checked before anything is written.
  const headers = modules.map(parameterHeader);
  for (const [i, { name }] of modules.entries()) write(`wasm-src/${headerOf(name)}`, headers[i]);
  // What runs wasm from here on imports this file, and so is loaded after it is written.
  write('ts/generated/abi.ts', abiModule());
  const { generatedSchemes, mainExports } = await import('./wasm/schemes.ts');
  mainExports(); // throws if one is missing, before the slow part
  for (const module of modules) await buildModule(module, all);
  for (const [file, text] of generatedSchemes()) write(file, text);
  write('wasm-src/sets/sizes.h', (await import('./wasm/sizes.ts')).sizesHeader());

  for (const folder of FOLDERS) {
    const paths = readdirSync(join(root, folder)).map((name) => join(root, folder, name));
    for (const path of paths) if (!wanted.has(path)) unlinkSync(path);
  }
}

try {
  await main();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
