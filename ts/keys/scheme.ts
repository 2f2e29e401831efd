// The scheme objects: from callers' arguments to keys.

import { SEED_BYTES } from '../generated/abi.ts';
import type { KeyType } from '../key-files/types.ts';
import { checkOptions, invalidArgument, toBytes } from '../runtime/arguments.ts';
import { checkTask, isPending, TASK_OPTIONS } from '../runtime/task.ts';
import { importData } from './import.ts';
import { groupByKey, verifyGroups } from './keyed-batch.ts';
import { type KeyedBatchItem, PrivateKey, PublicKey, pairOf, type Scheme } from './keys.ts';
import { unsupported, VERIFY_OPTIONS } from './options.ts';
import type { AnySet, Imported, KeySet } from './set.ts';
import type { Signer, Verifier } from './signer.ts';
import type {
  GenerateOptions,
  ImportOptions,
  ImportPublicOptions,
  KeyData,
  VerifyOptions,
} from './types.ts';

const GENERATE_OPTIONS = ['seed', ...TASK_OPTIONS];
const PUBLIC_OPTIONS = ['kid', ...TASK_OPTIONS];
const IMPORT_OPTIONS = ['passphrase', ...PUBLIC_OPTIONS];

/** @internal The set behind each scheme object, a composite one too. */
export const sets = new WeakMap<object, AnySet>();

/** @internal */
export const isScheme = (value: unknown): value is Scheme => sets.has(value as Scheme);

/** @internal */
export function setOf(scheme: Scheme): KeySet {
  const set = sets.get(scheme);
  if (!set) throw invalidArgument('The scheme', 'a scheme object of this package', scheme);
  set.refuse?.();
  return set as KeySet;
}

/** @internal The arguments of `generateKeyPair`. */
export function readGenerating(set: AnySet, options: GenerateOptions | undefined, rest: []) {
  const task = checkTask(options, GENERATE_OPTIONS, rest);
  const given = options?.seed;
  if (given !== undefined && !set.features.seed) {
    throw unsupported(set, `makes no key from a seed, so ${set.encoding.insteadOfSeed}`, 'seed');
  }
  const seed = given === undefined ? undefined : toBytes(given, 'The seed', SEED_BYTES);
  return { seed, task };
}

/** @internal The arguments of an import. Only a given type of key can be a raw one. */
export function importCore(
  candidates: readonly AnySet[],
  type: KeyType | undefined,
  data: KeyData,
  options: ImportOptions | undefined,
  rest: [],
) {
  const task = checkTask(options, type === 'public' ? PUBLIC_OPTIONS : IMPORT_OPTIONS, rest);
  return importData(candidates, type, data, options?.passphrase, options?.kid, task);
}

/** @internal Imports a key of one of the schemes. */
export async function importAny(
  schemes: readonly Scheme[],
  type: KeyType | undefined,
  data: KeyData,
  options: ImportOptions | undefined,
  rest: [],
): Promise<PublicKey | PrivateKey> {
  const candidates = schemes.map(setOf);
  const made = importCore(candidates, type, data, options, rest);
  const imported = isPending(made) ? await made : made;
  return keyOf(schemes[candidates.indexOf(imported.set as KeySet)], imported);
}

/** @internal */
export function keyOf(scheme: Scheme, imported: Imported): PublicKey | PrivateKey {
  const { set, core } = imported as { set: KeySet; core: Signer | Verifier };
  return 'sign' in core ? new PrivateKey(scheme, set, core) : new PublicKey(scheme, set, core);
}

/** @internal */
export function defineScheme<const Name extends string>(set: KeySet<Name>): Scheme<Name> {
  const scheme: Scheme<Name> = Object.freeze({
    name: set.name,
    sizes: Object.freeze(set.sizes),
    security: Object.freeze(set.security),
    features: Object.freeze(set.features),

    async generateKeyPair(options?: GenerateOptions, ...rest: []) {
      const { seed, task } = readGenerating(set, options, rest);
      const made = set.generator.signer({ seed }, task);
      return pairOf(new PrivateKey(scheme, set, isPending(made) ? await made : made));
    },

    importPublicKey: (data: KeyData, options?: ImportPublicOptions, ...rest: []) =>
      importAny([scheme], 'public', data, options, rest) as Promise<PublicKey>,

    importPrivateKey: (data: KeyData, options?: ImportOptions, ...rest: []) =>
      importAny([scheme], 'private', data, options, rest) as Promise<PrivateKey>,

    async verifyBatch(items: readonly KeyedBatchItem[], options?: VerifyOptions, ...rest: []) {
      checkOptions(options, VERIFY_OPTIONS, rest);
      return verifyGroups(set, groupByKey(set, items, options), items.length);
    },
  });
  sets.set(scheme, set);
  return scheme;
}

/** @internal */
export function byName<const List extends readonly { name: string }[]>(list: List) {
  // No prototype, so that a name from outside, such as "constructor", finds nothing.
  const record = Object.create(null);
  for (const scheme of list) record[scheme.name] = scheme;
  return Object.freeze(record) as { readonly [Each in List[number] as Each['name']]: Each };
}
