// This worker's key pair.
import { setNamed } from '../catalog.ts';
import { timeSigning } from './benchmark.ts';
import { type AnyKeyPair, generatePair, ordinary, signerOf } from './keys.ts';
import type { Task } from './task.ts';

export type KeyFileFormat = 'pem' | 'der' | 'jwk';

export let keyPair: AnyKeyPair;

export async function generate(name: string, task: Task): Promise<void> {
  keyPair = await generatePair(setNamed(name), task);
}

export async function sign(message: string | Blob, task: Task) {
  if (typeof message === 'string') return signerOf(keyPair).sign(message);
  return keyPair.privateKey.signStream(message, task);
}

export async function verify(signature: Uint8Array, message: string | Blob, task: Task) {
  if (typeof message === 'string') return signerOf(keyPair).verify(signature, message);
  return keyPair.publicKey.verifyStream(signature, message, task);
}

export function exportKey(which: keyof AnyKeyPair, format: KeyFileFormat): Blob {
  if (format === 'jwk') return new Blob([JSON.stringify(ordinary(keyPair)[which].export(format))]);
  const key: { export(format: 'pem' | 'der'): BlobPart } = keyPair[which];
  return new Blob([key.export(format)]);
}

export const timeKeyPair = (task: Task) => timeSigning(keyPair, task);
