// The instructions that each operation executes, on NEON and on AVX2. They are counts, and say
// nothing of time: so an emulator gives them as well as a processor does.
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { type Place, root } from '../../scripts/modules.ts';
import { buildNative, compile, compilerFor, missingFor } from '../../scripts/native.ts';
import { CALLS, type Counts } from '../record.ts';
import { type Counted, instrument } from './instrument.ts';

/** Signing and verifying are the mean of so many messages. */
const SIGNATURES = 16;

/** For each call, each function's count. `work` is the attempts and a sum of the signatures. */
export async function countByFunction({ module, index }: Place, backend: Counted) {
  // Arm's jump tables hold offsets of one byte, which the counters would overflow.
  const tools = { backend, compiler: compilerFor(backend) as string, flags: ['-fno-jump-tables'] };
  const plain = await compile(resolve(root, 'wasm-src', module.source), tools, 's', module.name);
  const { assembly, functions } = instrument(readFileSync(plain, 'utf8'), backend);
  const source = `${plain}.counting.s`;
  writeFileSync(source, assembly);
  const main = ['native-bench/counts.c'];
  const { command, args } = await buildNative({ ...module, source }, backend, { main });
  const { stdout } = await promisify(execFile)(command, [...args, `${index}`, `${SIGNATURES}`]);
  const lines = stdout.split('\n');
  const calls = CALLS.map((_, at) =>
    lines[at].split(' ', functions.length).map((count, i) => ({
      name: functions[i],
      count: Number(count) / (at === 0 ? 1 : SIGNATURES),
    })),
  );
  return { calls, work: lines[CALLS.length] };
}

async function countInstructions(place: Place): Promise<Counts> {
  const [neon, avx2] = await Promise.all([
    countByFunction(place, 'neon'),
    countByFunction(place, 'avx2'),
  ]);
  if (neon.work !== avx2.work) throw new Error(`NEON and AVX2 sign ${place.set} differently.`);
  const total = (counts: { count: number }[]) =>
    Math.round(counts.reduce((sum, { count }) => sum + count, 0));
  return Object.fromEntries(
    CALLS.map((call, at) => [call, { neon: total(neon.calls[at]), avx2: total(avx2.calls[at]) }]),
  );
}

export async function countSets(places: Place[], onProgress: (done: number, step: string) => void) {
  const counts: Record<string, Counts> = {};
  for (const [done, place] of places.entries()) {
    const missing =
      process.platform === 'linux' ? (missingFor('neon') ?? missingFor('avx2')) : 'Linux';
    if (missing) throw new Error(`No instructions were counted: that needs ${missing}.`);
    onProgress(done, `${place.set}: counting instructions`);
    counts[place.set] = await countInstructions(place);
  }
  return counts;
}
