// The known-answer procedure, over a module's raw exports. transcript.c does the same natively.
// It runs in Node and in a page.
//
// Every input comes from a counter. Each key signs messages of varied lengths and contexts, hedged
// and (where the scheme allows it) deterministically by turns. Each signature must verify, and then
// gets a verdict with one bit flipped. Last, the public key is exported and imported, and checks a
// batch of sound and damaged copies. The answer is the SHA-256 of all that came out.

import { toHex } from '@exodus/bytes/hex.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { Binding, NO_HOST } from '../../ts/engine/binding.ts';
import * as abi from '../../ts/generated/abi.ts';

export interface Counts {
  keys: number;
  /** For each key. */
  signatures: number;
}

async function open(module: WebAssembly.Module, index: number): Promise<Binding> {
  const { exports } = await WebAssembly.instantiate(module, { host: NO_HOST });
  const binding = new Binding(`set ${index}`, exports, index);
  if (binding.layout.constant.length > 0) {
    binding.run(abi.JOB_DERIVE_CONSTANT);
    binding.run(abi.JOB_LOAD_CONSTANT);
  }
  return binding;
}

export async function transcriptHash(
  module: WebAssembly.Module,
  index: number,
  { keys, signatures }: Counts,
): Promise<string> {
  const binding = await open(module, index);
  const { wasm, layout } = binding;
  const { input, seed } = layout;
  const digests = new Uint8Array(layout.digests.buffer, layout.digests.byteOffset);
  const hash = sha256.create();
  const emitWord = (word: number) => hash.update(new Uint8Array(Uint32Array.of(word).buffer));
  let counter = 0;
  let signature = new Uint8Array();
  let digest = new Uint8Array();

  function next(): number {
    let x = Math.imul(++counter, 0x9e3779b9);
    x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
    return (x ^ (x >>> 13)) >>> 0;
  }

  function fill(target: Uint8Array, size: number): number {
    for (let i = 0; i < size; i++) target[i] = next();
    return size;
  }

  function verdicts(count: number, damaged: number): number {
    binding.signatures.slice(0, count).forEach((region, slot) => {
      digests.set(digest, slot * digest.length);
      region.set(signature);
      if (((damaged >>> slot) & 1) === 0) return;
      const bit = next() % (8 * region.length);
      region[bit >> 3] ^= 1 << (bit & 7);
      // The digest was made under the sound salt, and any other salt gives another.
      const inSalt = (bit >> 3) + layout.signatures.byteOffset - layout.salt.byteOffset;
      if (inSalt >= 0 && inSalt < layout.salt.length) digests[slot * digest.length] ^= 1;
    });
    return wasm.verify(count);
  }

  function makeKey(): void {
    fill(seed, abi.SEED_BYTES);
    binding.run(abi.JOB_GENERATE);
    if (layout.encodedPrivate.length === 0) return;
    binding.run(abi.JOB_EXPORT_PRIVATE);
    hash.update(layout.encodedPrivate);
    binding.run(abi.JOB_IMPORT_PRIVATE);
  }

  function signAndVerify(turn: number): void {
    const salted = fill(layout.salt, layout.salt.length);
    wasm.begin(fill(input, turn % 3 === 0 && !salted ? next() % 256 : 0), 0, 0);
    wasm.absorb(fill(input, next() % 64));
    wasm.absorb(fill(input, next() % 400));
    wasm.finish(0);
    digest = layout.digests.slice();
    fill(seed, abi.SEED_BYTES);
    const attempts = wasm.sign(layout.bound === 0 || turn % 2 === 0 ? 1 : 0);
    signature = binding.signatures[0].slice();
    emitWord(attempts).update(signature);
    if (attempts <= 0 || verdicts(1, 0) !== 1) throw new Error('An honest signature failed.');
    emitWord(verdicts(1, 1));
  }

  function importAndVerify(): void {
    binding.run(abi.JOB_EXPORT_PUBLIC);
    hash.update(layout.encodedPublic);
    binding.run(abi.JOB_IMPORT_PUBLIC);
    const count = 1 + (next() % binding.signatures.length);
    const damaged = next() & ~1;
    if (verdicts(count, damaged) !== (~damaged & ((1 << count) - 1))) {
      throw new Error('A batch got a wrong verdict.');
    }
  }

  for (let key = 0; key < keys; key++) {
    makeKey();
    for (let i = 0; i < signatures; i++) signAndVerify(key + i);
    importAndVerify();
  }
  return toHex(hash.digest());
}
