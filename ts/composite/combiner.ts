// Sign and Verify of RFC 10073, sections 3.2 and 3.3, from M′ on. The classical half is started
// first, so that the runtime's threads work on it while this one does ML-DSA.
import { join } from '../key-files/der.ts';
import type { KeySet } from '../keys/set.ts';
import type { PrivateCore, PublicCore, Signer, Verifier } from '../keys/signer.ts';
import type { Backend } from '../keys/types.ts';
import type { Representer } from './representative.ts';
import type { Octets, Traditional, TraditionalKey, TraditionalPair } from './traditional.ts';

/** What a composite set is made of. */
export interface Components {
  mlDsa: KeySet;
  traditional: Traditional;
  representer: Representer;
}

export class CompositeVerifier implements PublicCore {
  readonly backend: Backend;
  readonly components: Components;
  readonly #mldsaPK: Verifier;
  readonly #tradPK: TraditionalKey;

  constructor(components: Components, mldsaPK: Verifier, tradPK: TraditionalKey) {
    this.backend = mldsaPK.backend;
    this.components = components;
    this.#mldsaPK = mldsaPK;
    this.#tradPK = tradPK;
  }

  async verify(signature: Octets, message: Octets): Promise<boolean> {
    const { mlDsa, traditional, representer } = this.components;
    const mldsaSig = signature.subarray(0, mlDsa.sizes.signature);
    const tradSig = signature.subarray(mlDsa.sizes.signature);
    const { least, most } = traditional.signatureBytes;
    if (tradSig.length < least || tradSig.length > most) return false;
    const [tradValid, mldsaValid] = await both(
      traditional.verify(this.#tradPK.key, tradSig, message),
      () => this.#mldsaPK.verify({ signature: mldsaSig, message, context: representer.label }),
    );
    return mldsaValid && tradValid;
  }

  encode(): Octets {
    return join([this.#mldsaPK.encode(), this.#tradPK.encoded]);
  }
}

export class CompositeSigner implements PrivateCore {
  readonly verifier: CompositeVerifier;
  readonly #mldsaSK: Signer;
  readonly #tradSK: TraditionalKey;

  constructor(components: Components, mldsaSK: Signer, { publicKey, privateKey }: TraditionalPair) {
    this.verifier = new CompositeVerifier(components, mldsaSK.verifier, publicKey);
    this.#mldsaSK = mldsaSK;
    this.#tradSK = privateKey;
  }

  async sign(message: Octets): Promise<Octets> {
    const { traditional, representer } = this.verifier.components;
    const [tradSig, mldsaSig] = await both(traditional.sign(this.#tradSK.key, message), () =>
      this.#mldsaSK.sign({ message, context: representer.label }, true).slice(),
    );
    return join([mldsaSig, tradSig]);
  }

  encode(): Octets {
    return join([this.#mldsaSK.seed as Uint8Array, this.#tradSK.encoded]);
  }

  /** A CryptoKey cannot be wiped: it is left to the garbage collector. */
  dispose(): void {
    this.#tradSK.encoded.fill(0);
    this.#mldsaSK.dispose();
  }
}

/** Runs `now` while `started` is under way. If both fail, neither failure is left unhandled. */
const both = <A, B>(started: Promise<A>, now: () => B) =>
  Promise.all([started, (async () => now())()]);
