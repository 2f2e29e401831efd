// The schemes and keys that the command takes. The composite ones and the papers' load only when
// the others do not fit.
import type {
  CompositePrivateKey,
  CompositePublicKey,
  CompositeScheme,
} from '../composite/index.ts';
import type { KeyFile } from '../key-files/types.ts';
import type { PrivateKey, PublicKey, Scheme } from '../keys/keys.ts';
import { keyOf, sets } from '../keys/scheme.ts';
import type { AnySet } from '../keys/set.ts';
import { LatticeError } from '../runtime/errors.ts';
import type { TaskOptions } from '../runtime/task.ts';
import { schemes } from '../schemes/all.ts';

export type EitherScheme = Scheme | CompositeScheme;
export type EitherPublicKey = PublicKey | CompositePublicKey;
export type EitherPrivateKey = PrivateKey | CompositePrivateKey;
export type EitherKey = EitherPublicKey | EitherPrivateKey;

export interface SchemeOptions {
  paper?: boolean;
}

type Fits = (scheme: EitherScheme) => boolean;

const others = () => import('./other-schemes.ts');

export async function allSchemes({ paper }: SchemeOptions): Promise<EitherScheme[]> {
  const { compositeSchemes, paperSchemes } = await others();
  return Object.values({ ...schemes, ...compositeSchemes, ...(paper && paperSchemes) });
}

const findScheme = async (fits: Fits, options: SchemeOptions) =>
  Object.values(schemes).find(fits) ?? (await allSchemes(options)).find(fits);

/** Refuses a set of the papers without --paper. */
export async function chooseScheme(fits: Fits, options: SchemeOptions) {
  const scheme = await findScheme(fits, options);
  const forStudy = scheme ? undefined : await findScheme(fits, { paper: true });
  if (!forStudy) return scheme;
  throw new ForStudy(
    'WRONG_SCHEME',
    `${forStudy.name} is a paper's own set: it is for study, and may be too weak for use. Give --paper to use it all the same.`,
  );
}

export class ForStudy extends LatticeError {}

export async function keyIn(
  file: KeyFile,
  options: SchemeOptions,
  task: TaskOptions,
): Promise<EitherKey> {
  const { coreOf, isKeyOf } = await import('../keys/from-file.ts');
  const setOf = (scheme: EitherScheme) => sets.get(scheme) as AnySet;
  const scheme = await chooseScheme((scheme) => isKeyOf(setOf(scheme), file), options);
  if (!scheme) {
    throw new LatticeError(
      'WRONG_SCHEME',
      `Found ${file.description}, which this command does not take. Run lattice-sign schemes for those that it does.`,
    );
  }
  const set = setOf(scheme);
  const imported = { set, core: await coreOf(set, file, task) };
  return file.composite
    ? (await others()).compositeKeyOf(scheme as CompositeScheme, imported)
    : keyOf(scheme as Scheme, imported);
}
