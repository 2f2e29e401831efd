import type { WasmSigner } from '../engine/signing.ts';
import { type PrivateKey, readSigning } from '../keys/keys.ts';
import { SIGN_OPTIONS } from '../keys/options.ts';
import type { Inspection, SignOptions } from '../keys/types.ts';
import { checkOptions, type Message } from '../runtime/arguments.ts';
import { freshBytes } from '../runtime/random.ts';

/** Signs as `privateKey.sign` does, and shows the rejection sampling at work. For any set. */
export function inspectSigning(
  privateKey: PrivateKey,
  message: Message,
  options?: SignOptions,
  ...rest: []
): Inspection {
  checkOptions(options, SIGN_OPTIONS, rest);
  const { signer, item, hedged } = readSigning(privateKey, message, options);
  const { binding } = (signer as WasmSigner).verifier.engine;
  const { coefficients, bound, sigma } = binding.layout;
  const attempts = (signer as WasmSigner).attempt(item, hedged ? freshBytes() : undefined);
  binding.guarded(() => binding.wasm.inspect());
  return {
    signature: binding.signed().slice(),
    attempts,
    coefficients: new Int32Array(coefficients.slice().buffer),
    distribution: bound ? { kind: 'uniform', bound } : { kind: 'gaussian', sigma },
  };
}
