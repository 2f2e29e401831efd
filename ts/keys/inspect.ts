import { checkOptions, type Message } from '../runtime/arguments.ts';
import { type PrivateKey, readSigning } from './keys.ts';
import { SIGN_OPTIONS } from './options.ts';
import type { Inspection, SignOptions } from './types.ts';

/** Signs as `privateKey.sign` does, and shows the rejection sampling at work. For any set. */
export function inspectSigning(
  privateKey: PrivateKey,
  message: Message,
  options?: SignOptions,
  ...rest: []
): Inspection {
  checkOptions(options, SIGN_OPTIONS, rest);
  const { signer, item, hedged } = readSigning(privateKey, message, options);
  return signer.inspect(item, hedged);
}
