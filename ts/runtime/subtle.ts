import { LatticeError } from './errors.ts';

/** `users` are what needs it, in the plural. */
export function subtleFor(users: string): SubtleCrypto {
  if (globalThis.crypto?.subtle) return crypto.subtle;
  throw new LatticeError(
    'UNSUPPORTED',
    `${users} need crypto.subtle, which is missing here. Serve the page over HTTPS or from localhost.`,
  );
}
