export type ErrorCode =
  /** A value of the wrong type or length, or an unknown option. */
  | 'INVALID_ARGUMENT'
  /** Bytes or text that are no key, or a key that is damaged or inconsistent. */
  | 'INVALID_KEY'
  /** Only from Falcon's `attached.open`. Every other verification gives `false`. */
  | 'INVALID_SIGNATURE'
  /** A public key where a private one is needed, or the reverse. */
  | 'WRONG_KEY_TYPE'
  /** A key of another algorithm or parameter set. */
  | 'WRONG_SCHEME'
  | 'PASSPHRASE_REQUIRED'
  | 'WRONG_PASSPHRASE'
  /** An input past one of the documented limits. */
  | 'LIMIT_EXCEEDED'
  | 'KEY_DISPOSED'
  /** The key was imported in expanded form, and the format asked for holds a seed. */
  | 'NO_SEED'
  /** The scheme has no such mode. */
  | 'UNSUPPORTED'
  | 'OUT_OF_MEMORY'
  /** The WebAssembly, or another part that loads on first use, did not load. */
  | 'WASM_UNAVAILABLE'
  | 'RANDOMNESS_UNAVAILABLE'
  /** A rejection loop ran out, which honest inputs do with probability under 2^-256. */
  | 'ATTEMPTS_EXHAUSTED'
  | 'POOL_CLOSED'
  | 'POOL_FULL'
  | 'WORKER_FAILED';

/** Every refusal of this package. `code` is stable; `message` names the cause and the mend. */
export class LatticeError extends Error {
  override readonly name = 'LatticeError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

export const keyDisposed = () =>
  new LatticeError('KEY_DISPOSED', 'This key was disposed. Import or generate it again.');

/** Catches the failure of an `import()`. */
export function notImported(cause: unknown): never {
  throw new LatticeError(
    'WASM_UNAVAILABLE',
    `import() did not load a part of this package. For a service worker, bundle it as one file. Cause: ${cause}`,
    { cause },
  );
}
