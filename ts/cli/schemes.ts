// The schemes and keys that the command takes. The composite ones load only when the others fail.
import type {
  CompositePrivateKey,
  CompositePublicKey,
  CompositeScheme,
} from '../composite/index.ts';
import type { PrivateKey, PublicKey, Scheme } from '../keys/keys.ts';
import type { ImportOptions } from '../keys/types.ts';
import { importKey, schemes } from '../schemes/all.ts';

export type EitherScheme = Scheme | CompositeScheme;
export type EitherPublicKey = PublicKey | CompositePublicKey;
export type EitherKey = EitherPublicKey | PrivateKey | CompositePrivateKey;

const composite = () => import('../composite/index.ts');

export const allSchemes = async (): Promise<EitherScheme[]> => [
  ...Object.values(schemes),
  ...Object.values((await composite()).compositeSchemes),
];

export const findScheme = async (fits: (scheme: EitherScheme) => boolean) =>
  Object.values(schemes).find(fits) ?? (await allSchemes()).find(fits);

export async function importEither(bytes: Uint8Array, options: ImportOptions): Promise<EitherKey> {
  try {
    return await importKey(bytes, options);
  } catch (refusal) {
    if (Object(refusal).code !== 'WRONG_SCHEME') throw refusal;
    return (await composite()).importCompositeKey(bytes, options).catch((error) => {
      throw error.code === 'WRONG_SCHEME' ? refusal : error;
    });
  }
}
