// The shapes of @noble/post-quantum 0.8.

export type Output = Uint8Array<ArrayBuffer>;

export interface KeyPair {
  secretKey: Output;
  publicKey: Output;
}

export interface VerifyOptions {
  context?: Uint8Array;
}

export interface SignOptions extends VerifyOptions {
  /** For ML-DSA: `false` to sign deterministically, or FIPS 204's 32 bytes of rnd. */
  extraEntropy?: Uint8Array | false;
}

export interface Keys {
  readonly info: { readonly type: string };
  /** In bytes. `signature` is left out where it varies. */
  readonly lengths: {
    readonly seed: number;
    readonly publicKey: number;
    readonly secretKey: number;
    readonly signRand: number;
    readonly signature?: number;
  };
  keygen(seed?: Uint8Array): KeyPair;
  getPublicKey(secretKey: Uint8Array): Output;
}

export interface Signer extends Keys {
  sign(message: Uint8Array, secretKey: Uint8Array, options?: SignOptions): Output;
  verify(
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Uint8Array,
    options?: VerifyOptions,
  ): boolean;
}
