// Compiles a module of wasm-src into a native program. Every step is cached under build/native.
import { execFile, spawnSync } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { writeBuildId } from './build-id.ts';
import { commonFlags, root, sourceHash, type Unit } from './modules.ts';

export const NATIVE_BACKENDS = {
  scalar: ['-DLATTICE_SCALAR'],
  avx2: ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt'],
  neon: [],
} as const;
export type NativeBackend = keyof typeof NATIVE_BACKENDS;

/** ASan and UBSan, and the bounds that the C asserts. The first finding ends the program. */
export const SANITIZE = [
  ...['-O1', '-g1', '-DLATTICE_DEBUG'],
  ...['-fsanitize=address,undefined', '-fno-sanitize-recover=all'],
];

export interface BuildOptions {
  /** For every file and for the link. They come last, so an -O here holds. */
  flags?: readonly string[];
  /** The program's own C files, from the project's root. They come with wasm-src/host. */
  main: readonly string[];
  compiler?: string;
}

export interface Program {
  /** To run it: `spawn(command, [...args, ...yours])`. */
  command: string;
  args: string[];
  path: string;
  /** It runs under qemu, so its times mean nothing. */
  emulated: boolean;
}

/** The benchmark's harness. */
export const TIMING = ['native-bench/timing.c', 'native-bench/ebats.c'];

const outputs = new Map<string, string | undefined>();

/** What a command prints, or undefined if it is missing or fails. */
function ask(command: string, ...args: string[]): string | undefined {
  const key = [command, ...args].join(' ');
  if (!outputs.has(key)) {
    const { status, stdout } = spawnSync(command, args, { encoding: 'utf8', input: '' });
    outputs.set(key, status === 0 ? stdout : undefined);
  }
  return outputs.get(key);
}

export const versionOf = (command: string) => ask(command, '--version')?.split('\n')[0];

const isEmulated = (backend: NativeBackend) => backend === 'neon' && process.arch !== 'arm64';
const qemu = () => process.env.LATTICE_QEMU_AARCH64 ?? 'qemu-aarch64';

/** gcc first: its code for these kernels is the faster. */
export function compilerFor(backend: NativeBackend): string | undefined {
  const { LATTICE_CC, LATTICE_AARCH64_CC = 'aarch64-linux-gnu-gcc' } = process.env;
  const host = LATTICE_CC ? [LATTICE_CC] : ['gcc', 'clang', 'cc'];
  return (isEmulated(backend) ? [LATTICE_AARCH64_CC] : host).find(versionOf);
}

/** What this machine lacks to build and run a backend, if anything. */
export function missingFor(backend: NativeBackend): string | undefined {
  const compiler = compilerFor(backend);
  if (isEmulated(backend)) {
    if (!compiler) return 'aarch64-linux-gnu-gcc (on PATH, or named in LATTICE_AARCH64_CC)';
    return versionOf(qemu()) ? undefined : 'qemu-aarch64 (on PATH, or in LATTICE_QEMU_AARCH64)';
  }
  if (!compiler) return 'a C compiler (gcc or clang on PATH, or named in LATTICE_CC)';
  if (backend !== 'avx2') return undefined;
  const macros = ask(compiler, '-march=native', '-dM', '-E', '-') ?? '';
  return /__AVX2__/.test(macros) && /__BMI2__/.test(macros) ? undefined : 'a processor with AVX2';
}

const underWay = new Map<string, Promise<string>>();

/** Runs the compiler unless its output is there. By renaming, so that processes may race. */
function cached(name: string, compiler: string, args: string[], contents = ''): Promise<string> {
  const key = JSON.stringify([versionOf(compiler), args, contents]);
  const folder = join(root, 'build/native/cache');
  const path = join(
    folder,
    `${createHash('sha256').update(key).digest('hex').slice(0, 16)}-${name}`,
  );
  const make = async () => {
    if (existsSync(path)) return path;
    mkdirSync(folder, { recursive: true });
    const staged = join(folder, randomUUID());
    await promisify(execFile)(compiler, [...args, '-o', staged], { maxBuffer: Infinity });
    if (name.endsWith('.o')) writeFileSync(staged, writeBuildId(readFileSync(staged)));
    renameSync(staged, path);
    return path;
  };
  const made = underWay.get(path) ?? make();
  underWay.set(path, made);
  return made;
}

/** To an object file, or to assembly. `name` is the module whose parameters the file takes. */
export function compile(
  file: string,
  tools: { backend: NativeBackend; compiler: string; flags: readonly string[] },
  output: 'o' | 's',
  name?: string,
): Promise<string> {
  const args = [
    ...commonFlags({ name }),
    ...NATIVE_BACKENDS[tools.backend],
    ...['-O2', '-Wall', '-Wextra', ...tools.flags],
    ...[output === 'o' ? '-c' : '-S', file],
  ];
  return cached(`${basename(file, '.c')}.${output}`, tools.compiler, args, sourceHash(file, name));
}

/** `unit.source` is resolved against wasm-src. */
export async function buildNative(
  unit: Unit,
  backend: NativeBackend,
  { flags = [], main, compiler = compilerFor(backend) }: BuildOptions,
): Promise<Program> {
  const missing = missingFor(backend);
  if (missing || !compiler) throw new Error(`The native ${backend} build needs ${missing}.`);
  const tools = { backend, compiler, flags };
  const objects = [await compile(resolve(root, 'wasm-src', unit.source), tools, 'o', unit.name)];
  for (const file of ['wasm-src/host/host.c', ...main]) {
    objects.push(await compile(resolve(root, file), tools, 'o'));
  }
  const emulated = isEmulated(backend);
  const link = [...objects, ...flags, ...(emulated ? ['-static'] : [])];
  const path = await cached(`${basename(unit.source, '.c')}-${backend}`, compiler, link);
  return { command: emulated ? qemu() : path, args: emulated ? [path] : [], path, emulated };
}
