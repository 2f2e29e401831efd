// M′ = Prefix ‖ Label ‖ len(ctx) ‖ ctx ‖ PH(M), which both halves sign (RFC 10073, section 2.2).
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { join } from '../key-files/der.ts';
import type { Hashing, Text } from '../keys/signer.ts';
import { type Octets, subtle } from './traditional.ts';

const PREFIX = 'CompositeAlgorithmSignatures2025';
const HASHES = { 'SHA-256': sha256, 'SHA-512': sha512 };
export type PreHash = 'SHA-256' | 'SHA-512';

/**
 * crypto.subtle hashes several times as fast as JavaScript. But a call of it takes as long as a
 * kilobyte does here, and it takes no message of 2 GiB.
 */
const suitsSubtle = ({ length }: Uint8Array) => length > 1024 && length < 2 ** 31;

const encoder = /* @__PURE__ */ new TextEncoder();
const toBytes = (text: Text) => (typeof text === 'string' ? encoder.encode(text) : text);

/** crypto.subtle refuses memory that is shared or resizable. */
function inPlainMemory(bytes: Uint8Array): Octets {
  const { buffer } = bytes;
  const plain = buffer instanceof ArrayBuffer && !Reflect.get(buffer, 'resizable');
  return plain ? (bytes as Octets) : new Uint8Array(bytes);
}

/** Each call has read or copied its arguments by the time that it returns. */
export class Representer {
  readonly label: Octets;
  readonly #start: Octets;
  readonly #hash: PreHash;

  constructor(name: string, hash: PreHash) {
    this.label = encoder.encode(`COMPSIG-${name}`);
    this.#start = join([encoder.encode(PREFIX), this.label]);
    this.#hash = hash;
  }

  #header(context: Text = ''): Octets {
    const bytes = toBytes(context);
    return join([this.#start, [bytes.length], bytes]);
  }

  ofMessage(message: Text, context: Text | undefined): Octets | Promise<Octets> {
    const header = this.#header(context);
    const bytes = toBytes(message);
    if (!suitsSubtle(bytes)) return join([header, HASHES[this.#hash](bytes)]);
    return subtle()
      .digest(this.#hash, inPlainMemory(bytes))
      .then((digest) => join([header, new Uint8Array(digest)]));
  }

  /** Gives M′ to `use` at the end. */
  ofStream<Result>(context: Text | undefined, use: (message: Octets) => Result): Hashing<Result> {
    const header = this.#header(context);
    const state = HASHES[this.#hash].create();
    return {
      absorb(piece) {
        const bytes = toBytes(piece);
        state.update(bytes);
        return bytes.length;
      },
      finish: () => use(join([header, state.digest()])),
    };
  }
}
