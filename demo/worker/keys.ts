// Ordinary and composite key pairs, behind the same calls.
import type { KeyPair } from 'lattice-signatures';
import type { CompositeKeyPair } from 'lattice-signatures/composite';
import type { AnyScheme } from '../catalog.ts';
import { watchConstant } from './constant.ts';
import type { Task } from './task.ts';

export type AnyKeyPair = KeyPair | CompositeKeyPair;
type Message = string | Uint8Array;

export const generatePair = (scheme: AnyScheme, task: Task) =>
  watchConstant<AnyKeyPair>(scheme.name, task, (watched) => scheme.generateKeyPair(watched));

const isCompositePair = (pair: AnyKeyPair): pair is CompositeKeyPair =>
  'signAsync' in pair.privateKey;

export function signerOf(pair: AnyKeyPair) {
  if (isCompositePair(pair)) {
    return {
      sign: (message: Message) => pair.privateKey.signAsync(message),
      verify: (signature: Uint8Array, message: Message) =>
        pair.publicKey.verifyAsync(signature, message),
    };
  }
  return {
    sign: (message: Message) => pair.privateKey.sign(message),
    verify: (signature: Uint8Array, message: Message) => pair.publicKey.verify(signature, message),
  };
}

/** For what composite keys lack. The page does not offer that with them. */
export function ordinary(pair: AnyKeyPair): KeyPair {
  if (isCompositePair(pair)) throw new Error('A composite key cannot do this.');
  return pair;
}
