// The classical halves that crypto.subtle lacks. @noble/curves computes them, and loads with the
// first key.
import { notImported } from '../runtime/errors.ts';
import { badHalf, type Octets, type Operations } from './traditional.ts';

/** The calls that noble's ECDSA and EdDSA share. */
export interface Curve {
  Point: { fromBytes(encoded: Uint8Array): unknown };
  utils: { randomSecretKey(): Uint8Array };
  getPublicKey(secret: Uint8Array): Uint8Array;
  sign(message: Uint8Array, secret: Uint8Array): Uint8Array;
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean;
}

/** A key is only its bytes and its curve. */
export function inJavaScript(name: string, importCurve: () => Promise<Curve>): Operations<Curve> {
  let loaded: Curve | undefined;
  async function load() {
    loaded ??= await importCurve().catch(notImported);
    return loaded;
  }

  const pairOf = (curve: Curve, secret: Uint8Array) => ({
    publicKey: { key: curve, encoded: curve.getPublicKey(secret) as Octets },
    privateKey: { key: curve, encoded: secret as Octets },
  });

  return {
    async generate() {
      const curve = await load();
      return pairOf(curve, curve.utils.randomSecretKey());
    },

    async importPublic(encoded) {
      const curve = await load();
      try {
        curve.Point.fromBytes(encoded);
      } catch (cause) {
        throw badHalf(name, 'is not a point of its curve', cause);
      }
      return { key: curve, encoded };
    },

    importPrivate: async (encoded) => pairOf(await load(), encoded),
    sign: async ({ key, encoded }, message) => key.sign(message, encoded) as Octets,
    verify: ({ key, encoded }, signature, message) => key.verify(signature, message, encoded),
  };
}
