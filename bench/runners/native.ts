// native-bench's program as a runner. A build is timed only once it gives the same bytes as the wasm.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { type Place, places } from '../../scripts/modules.ts';
import { buildNative, type NativeBackend, TIMING } from '../../scripts/native.ts';
import { shippedInstance } from '../../scripts/wasm/schemes.ts';
import { nativeAnswer, wasmAnswer } from '../../test/known-answers/answers.ts';
import type { Call } from '../record.ts';
import type { Sample } from '../rounds.ts';
import type { Runner } from './workers.ts';

const CALLS: Call[] = [
  ...(['keygen', 'sign', 'verify', 'verifyBatch'] as const),
  ...(['keygenBytes', 'signBytes', 'verifyBytes'] as const),
];

const CHECKED = { keys: 1, signatures: 4 };

/** The largest sets take as long to check as to time, so their module's first set stands in. */
async function checkNative(place: Place, backend: NativeBackend): Promise<void> {
  const large = shippedInstance(place).layout.encodedPublic.length > 1e7;
  const checked = (large && places.find(({ module }) => module === place.module)) || place;
  const expected = await wasmAnswer(checked, 'simd', CHECKED);
  if ((await nativeAnswer(checked, backend, CHECKED)) === expected) return;
  throw new Error(`The native ${backend} build of ${checked.set} does not give the wasm's answer.`);
}

function sampleOf([nanoseconds, cycles]: string[]): Sample {
  return { milliseconds: Number(nanoseconds) / 1e6, cycles: Number(cycles) };
}

/** Verification goes round `ring` signatures. */
export async function openNative(
  place: Place,
  backend: NativeBackend,
  ring: number,
): Promise<Runner & { counter: string }> {
  const { path, emulated } = await buildNative(place.module, backend, { main: TIMING });
  if (emulated) throw new Error('An emulated time is not a speed.');
  await checkNative(place, backend);
  const child = spawn(path, [`${place.index}`, `${ring}`], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const ended = once(child, 'exit');
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function read(): Promise<string[]> {
    const { done, value } = await lines.next();
    if (done) throw new Error(`The native ${backend} build of ${place.set} failed.`);
    return value.split(' ');
  }
  const first = await read();
  return {
    calls: CALLS,
    firstKey: sampleOf(first),
    counter: first[2],
    async time(operation, count) {
      child.stdin.write(`${operation} ${count}\n`);
      return sampleOf(await read());
    },
    end: async () => child.kill() && ended,
  };
}
