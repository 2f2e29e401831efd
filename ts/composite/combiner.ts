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

  /** The signature has been read by the time that it returns. */
  async verify(signature: Uint8Array, message: Octets): Promise<boolean> {
    const { mlDsa, traditional, representer } = this.components;
    const split = mlDsa.sizes.signature;
    const { least, most } = traditional.signatureBytes;
    if (signature.length < split + least || signature.length > split + most) return false;
    const mldsaSig = signature.subarray(0, split);
    const tradSig = signature.subarray(split);
    const tradValid = traditional.verify(this.#tradPK, tradSig, message);
    const item = { signature: mldsaSig, message, context: representer.label };
    return this.#mldsaPK.verify(item) && tradValid;
  }

  /** Of the ML-DSA half alone. */
  decodes(signature: Uint8Array): boolean {
    return this.#mldsaPK.decodes(signature.subarray(0, this.components.mlDsa.sizes.signature));
  }

  encode(): Octets {
    return join([this.#mldsaPK.encode(), this.#tradPK.encoded]);
  }

  identify(): Octets {
    return join([this.#mldsaPK.identify(), this.#tradPK.encoded]);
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
    const signMlDsa = async () =>
      this.#mldsaSK.sign({ message, context: representer.label }, true).slice();
    const [tradSig, mldsaSig] = await Promise.all([
      traditional.sign(this.#tradSK, message),
      signMlDsa(),
    ]);
    return join([mldsaSig, tradSig]);
  }

  encode(): Octets {
    return join([this.#mldsaSK.seed as Uint8Array, this.#tradSK.encoded]);
  }

  /** A CryptoKey or a bigint cannot be wiped: it is left to the garbage collector. */
  dispose(): void {
    this.#tradSK.encoded.fill(0);
    this.#mldsaSK.dispose();
  }
}
