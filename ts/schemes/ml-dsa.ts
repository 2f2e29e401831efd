import { ML_DSA_44, ML_DSA_65, ML_DSA_87 } from '../generated/modules/ml-dsa.ts';
import type { Scheme } from '../keys/keys.ts';

export * from '../keys/prehash.ts';

export const mlDsa44: Scheme<'ML-DSA-44'> = ML_DSA_44;
export const mlDsa65: Scheme<'ML-DSA-65'> = ML_DSA_65;
export const mlDsa87: Scheme<'ML-DSA-87'> = ML_DSA_87;
