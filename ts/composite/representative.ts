// M′ = Prefix ‖ Label ‖ len(ctx) ‖ ctx ‖ PH(M), which both halves sign (RFC 10073, section 2.2).

import { join } from '../key-files/der.ts';
import type { Hashing, Text } from '../keys/signer.ts';
import { utf8Of } from '../runtime/bytes.ts';
import { isPending } from '../runtime/task.ts';
import { hashWhole, type PreHash, startHash } from './pre-hash.ts';
import type { Octets } from './traditional.ts';

const PREFIX = 'CompositeAlgorithmSignatures2025';

/** Sets are made at import, which must work where there is no TextEncoder. */
const ascii = (text: string) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

/** Each call has read or copied its arguments by the time that it returns. */
export class Representer {
  readonly label: Octets;
  readonly #prefix = ascii(PREFIX);
  readonly #hash: PreHash;

  constructor(name: string, hash: PreHash) {
    // A label shortens brainpoolP256r1 to BP256.
    this.label = ascii(`COMPSIG-${name.replace(/brainpoolP(\d+)r1/, 'BP$1')}`);
    this.#hash = hash;
  }

  /** Gives M′ from PH(M). */
  #withContext(context: Text | undefined) {
    const ctx = context ? new Uint8Array(utf8Of(context)) : [];
    return (digest: Uint8Array) => join([this.#prefix, this.label, [ctx.length], ctx, digest]);
  }

  ofMessage(message: Text, context: Text | undefined): Octets | Promise<Octets> {
    const represent = this.#withContext(context);
    const digest = hashWhole(this.#hash, utf8Of(message));
    return isPending(digest) ? digest.then(represent) : represent(digest);
  }

  /** Gives M′ to `use` at the end. */
  ofStream<Result>(context: Text | undefined, use: (message: Octets) => Result): Hashing<Result> {
    const represent = this.#withContext(context);
    const state = startHash(this.#hash);
    return {
      absorb(piece) {
        const bytes = utf8Of(piece);
        state.update(bytes);
        return bytes.length;
      },
      finish: () => use(represent(state.digest())),
    };
  }
}
