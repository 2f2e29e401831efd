// The parameter sets, and what the page says about each. All of it follows from the package's lists.
import { mlDsa44, type Scheme, schemes } from 'lattice-signatures';
import { paperSchemes } from 'lattice-signatures/paper';
import { formatBytes } from './ui/format.ts';

export const mainSets: Scheme[] = Object.values(schemes);
export const paperSets: Scheme[] = Object.values(paperSchemes).filter(
  (scheme) => !mainSets.includes(scheme),
);
export const allSets = [...mainSets, ...paperSets];

export const findSet = (name: string | null) => allSets.find((scheme) => scheme.name === name);

export function setNamed(name: string): Scheme {
  const scheme = findSet(name);
  if (!scheme) throw new Error(`There is no set named ${name}.`);
  return scheme;
}

/** The strength of the weakest set that is a finished standard. */
export const FLOOR_BITS = mlDsa44.security.coreSvpBits;

/** TurboSHAKE128, the hash of every scheme that is no standard, gives no more than this. */
export const HASH_BITS = 128;

export function strengthOf({ security }: Scheme): { bits: number; capped: boolean } {
  const capped = !security.standard && security.coreSvpBits > HASH_BITS;
  return { bits: capped ? HASH_BITS : security.coreSvpBits, capped };
}

/** Then `sizes.signature` is the most. */
export const variesInLength = ({ name }: Scheme) => /^Falcon-\d/.test(name);

export const signatureSize = (scheme: Scheme) =>
  `${variesInLength(scheme) ? 'up to ' : ''}${formatBytes(scheme.sizes.signature)}`;

export interface Standing {
  kind: 'standard' | 'research' | 'study';
  label: string;
}

export function standingOf({ security }: Scheme): Standing {
  if (security.standard?.startsWith('Falcon'))
    return { kind: 'standard', label: 'Chosen by NIST · round 3' };
  if (security.standard) return { kind: 'standard', label: `Standard · ${security.standard}` };
  if (security.coreSvpBits >= FLOOR_BITS) return { kind: 'research', label: 'Research scheme' };
  return { kind: 'study', label: 'For study only' };
}

/** A rough upper estimate, in bytes. It matters only for the sets whose keys are matrices. */
export const keyPairMemory = ({ sizes }: Scheme) => 5 * sizes.publicKey;

/** The page asks before it takes more memory than this. */
export const FREE_MEMORY = 100e6;
