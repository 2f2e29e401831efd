// What decides on a signature: one key here, or a keyring.
import type { VerifyOptions } from '../keys/types.ts';
import { isPadded } from './holds-signature.ts';
import type { Opened } from './key-file.ts';
import type { MessageFile } from './message-file.ts';
import type { EitherPublicKey } from './schemes.ts';
import { shown } from './shown.ts';
import { isSignatureLength, signatureLengths } from './signature-file.ts';

export interface Verdict {
  /** Why the signature is invalid. A valid one has none. */
  reason?: string;
  /** The verdict rests on a certificate's key. */
  certificate?: boolean;
  /** Which key of several signed, in words and for JSON. */
  signer?: { words: string; fields: object };
}

export interface Judge {
  /** That of its key, if it has just one. */
  scheme?: string;
  decide(
    signature: { path: string; bytes: Uint8Array },
    message: MessageFile,
    options: VerifyOptions,
  ): Promise<Verdict>;
}

export const judgeWith = ({ key, certificate }: Opened<EitherPublicKey>): Judge => ({
  scheme: key.scheme.name,
  async decide({ path, bytes }, message, options) {
    const { scheme } = key;
    if (!isSignatureLength(scheme, bytes.length)) {
      const reason = `${shown(path)} is not the ${signatureLengths(scheme)} raw bytes of a signature of ${scheme.name}, nor their base64 or hex`;
      return { reason, certificate };
    }
    if (isPadded(bytes, key)) {
      const reason = `${shown(path)} ends in zeros, as only a padded signature does, and this key is of ${scheme.name}`;
      return { reason, certificate };
    }
    const [valid] = await message.verify([key], bytes, options);
    if (valid) return { certificate };
    return { reason: 'the signature does not match this file, key and context', certificate };
  },
});
