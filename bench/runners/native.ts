// native-bench's program as a runner. A build is timed only once it gives the same bytes as the wasm.
import { type Place, places } from '../../scripts/modules.ts';
import { buildNative, type NativeBackend, TIMING } from '../../scripts/native.ts';
import { shippedInstance } from '../../scripts/wasm/schemes.ts';
import { nativeAnswer, wasmAnswer } from '../../test/known-answers/answers.ts';
import { openProgram } from './program.ts';

const CHECKED = { keys: 1, signatures: 4 };

/** The largest sets take as long to check as to time, so their module's first set stands in. */
async function checkNative(place: Place, backend: NativeBackend): Promise<void> {
  const large = shippedInstance(place).layout.encodedPublic.length > 1e7;
  const checked = (large && places.find(({ module }) => module === place.module)) || place;
  const expected = await wasmAnswer(checked, 'simd', CHECKED);
  if ((await nativeAnswer(checked, backend, CHECKED)) === expected) return;
  throw new Error(`The native ${backend} build of ${checked.set} does not give the wasm's answer.`);
}

/** Verification goes round `ring` signatures. */
export async function openNative(place: Place, backend: NativeBackend, ring: number) {
  const { path, emulated } = await buildNative(place.module, backend, { main: TIMING });
  if (emulated) throw new Error('An emulated time is not a speed.');
  await checkNative(place, backend);
  const calls = ['keygen', 'sign', 'verify', 'keygenBytes', 'signBytes', 'verifyBytes'] as const;
  return openProgram(path, [`${place.index}`, `${ring}`], [...calls]);
}
