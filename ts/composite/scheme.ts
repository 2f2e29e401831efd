// The scheme objects: from callers' arguments to keys.

// The halves use the reader's DER. Taking the whole reader keeps it one file for everyone else.
import '../keys/from-file.ts';
import type { KeyType } from '../key-files/types.ts';
import { groupByKey } from '../keys/keyed-batch.ts';
import { pairOf } from '../keys/keys.ts';
import { copyOfSignature, VERIFY_OPTIONS } from '../keys/options.ts';
import { importCore, readGenerating, sets } from '../keys/scheme.ts';
import type { Imported } from '../keys/set.ts';
import type { GenerateOptions, ImportOptions, KeyData, VerifyOptions } from '../keys/types.ts';
import { checkOptions } from '../runtime/arguments.ts';
import type { LatticeError } from '../runtime/errors.ts';
import type { TaskOptions } from '../runtime/task.ts';
import { CompositeSigner, type CompositeVerifier } from './combiner.ts';
import {
  type CompositeBatchItem,
  CompositePrivateKey,
  CompositePublicKey,
  type CompositeScheme,
  verifierOf,
} from './keys.ts';
import type { CompositeSet } from './set.ts';

/** Imports a key of one of the schemes. */
export async function importComposite(
  schemes: readonly CompositeScheme[],
  type: KeyType | undefined,
  data: KeyData,
  options: ImportOptions | undefined,
  rest: [],
): Promise<CompositePublicKey | CompositePrivateKey> {
  const candidates = schemes.map((scheme) => sets.get(scheme) as CompositeSet);
  const imported = await importCore(candidates, type, data, options, rest);
  return compositeKeyOf(schemes[candidates.indexOf(imported.set as CompositeSet)], imported);
}

export function compositeKeyOf(scheme: CompositeScheme, { set, core }: Imported) {
  return core instanceof CompositeSigner
    ? new CompositePrivateKey(scheme, set as CompositeSet, core)
    : new CompositePublicKey(scheme, set as CompositeSet, core as CompositeVerifier);
}

function noKey(error: LatticeError): undefined {
  if (error.code !== 'INVALID_KEY') throw error;
}

/** Everything is copied or hashed before the first wait. */
async function verifyBatch(
  set: CompositeSet,
  items: readonly CompositeBatchItem[],
  options: VerifyOptions | undefined,
) {
  const groups = groupByKey(set, items, options);
  const verdicts = new Array<boolean>(items.length).fill(false);
  const checks = Array.from(groups, ({ key, items, places }) => {
    const making =
      key instanceof Uint8Array
        ? Promise.resolve(set.maker.verifier(key)).catch(noKey)
        : verifierOf(key);
    return items.map(async ({ signature, message, context }, i) => {
      const copy = copyOfSignature(signature, set.sizes);
      // If this throws, the key's own failure must still be heard.
      const represent = async () => set.components.representer.ofMessage(message, context);
      const [verifier, representative] = await Promise.all([making, represent()]);
      if (verifier) verdicts[places[i]] = await verifier.verify(copy, representative);
    });
  });
  await Promise.all(checks.flat());
  return verdicts;
}

export function defineComposite(set: CompositeSet): CompositeScheme {
  const scheme: CompositeScheme = Object.freeze({
    name: set.name,
    sizes: Object.freeze(set.sizes),
    security: Object.freeze(set.security),
    features: Object.freeze(set.features),

    async generateKeyPair(options?: GenerateOptions, ...rest: []) {
      const { task } = readGenerating(set, options, rest);
      return pairOf(new CompositePrivateKey(scheme, set, await set.maker.signer({}, task)));
    },

    importPublicKey: (data: KeyData, options?: TaskOptions, ...rest: []) =>
      importComposite([scheme], 'public', data, options, rest) as Promise<CompositePublicKey>,

    importPrivateKey: (data: KeyData, options?: ImportOptions, ...rest: []) =>
      importComposite([scheme], 'private', data, options, rest) as Promise<CompositePrivateKey>,

    async verifyBatch(items: readonly CompositeBatchItem[], options?: VerifyOptions, ...rest: []) {
      checkOptions(options, VERIFY_OPTIONS, rest);
      return verifyBatch(set, items, options);
    },
  });
  sets.set(scheme, set);
  return scheme;
}
