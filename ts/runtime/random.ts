import { LatticeError } from './errors.ts';

export function fillRandom(target: Uint8Array<ArrayBuffer>): void {
  try {
    crypto.getRandomValues(target);
  } catch (cause) {
    throw new LatticeError(
      'RANDOMNESS_UNAVAILABLE',
      'crypto.getRandomValues is missing or failed. In Cloudflare Workers, call from a handler.',
      { cause },
    );
  }
}

// One call of getRandomValues costs as much as a verification, so it serves many signatures.
const reserve = new Uint8Array(1024);
let left = 0;

/** A signature's fresh bytes. Each byte is handed out once and then wiped. */
export function fillHedge(target: Uint8Array): void {
  const { length } = target;
  if (left < length) {
    fillRandom(reserve);
    left = reserve.length;
  }
  left -= length;
  for (let i = 0; i < length; i++) {
    target[i] = reserve[left + i];
    reserve[left + i] = 0;
  }
}
