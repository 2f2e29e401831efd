// The parameter sets, and what the page says about each. All of it follows from the package's lists.
import { mlDsa44, mlDsa65, mlDsa87, type Scheme, schemes } from 'lattice-signatures';
import { bg912 } from 'lattice-signatures/bai-galbraith';
import { type CompositeScheme, compositeSchemes } from 'lattice-signatures/composite';
import { paperSchemes } from 'lattice-signatures/paper';
import { formatBytes } from './ui/format.ts';

export type AnyScheme = Scheme | CompositeScheme;

// Vite copies BG-912's matrix into the site only for the `bg912` of that entry point.
const mainSets: AnyScheme[] = Object.values({ ...schemes, [bg912.name]: bg912 });
export const nistSets = mainSets.filter(({ security }) => security.standard);
export const researchSets = mainSets.filter(({ security }) => !security.standard);
const compositeSets: AnyScheme[] = Object.values(compositeSchemes);
/** The package lists first those that the RFC recommends. */
const RECOMMENDED_COMPOSITES = 6;
export const otherCompositeSets = compositeSets.slice(RECOMMENDED_COMPOSITES);
export const paperSets: AnyScheme[] = Object.values(paperSchemes).filter(
  (scheme) => !mainSets.includes(scheme),
);

/** As the pickers and the table list them. */
export const GROUPS = [
  { label: 'From NIST', sets: nistSets },
  {
    label: 'Composite: ML-DSA with a classical signature',
    sets: compositeSets.slice(0, RECOMMENDED_COMPOSITES),
  },
  { label: 'Research schemes at full strength', sets: researchSets },
  { label: 'Other composites, for peers that use them', sets: otherCompositeSets },
  { label: 'From the papers', sets: paperSets },
];
export const allSets = GROUPS.flatMap(({ sets }) => sets);

export const findSet = (name: string) =>
  allSets.find((scheme) => scheme.name.toLowerCase() === name.trim().toLowerCase());

export function setNamed(name: string): AnyScheme {
  const scheme = findSet(name);
  if (!scheme) throw new Error(`There is no set named ${name}.`);
  return scheme;
}

export const isComposite = (scheme: AnyScheme) => compositeSets.includes(scheme);

/** A composite reports the strength of its ML-DSA half, which no other ML-DSA set has. */
export const latticeHalfOf = ({ security }: AnyScheme) =>
  [mlDsa44, mlDsa65, mlDsa87].find(
    (half) => half.security.coreSvpBits === security.coreSvpBits,
  ) as Scheme;

/** The strength of the weakest set that is a finished standard. */
export const FLOOR_BITS = mlDsa44.security.coreSvpBits;

/** An attack that costs less is within the reach of one computer. */
export const BROKEN_BITS = 32;

/** TurboSHAKE128, the hash of every scheme that is no standard, gives no more than this. */
export const HASH_BITS = 128;

export function strengthOf({ security }: AnyScheme): { bits: number; capped: boolean } {
  const capped = !security.standard && security.coreSvpBits > HASH_BITS;
  return { bits: capped ? HASH_BITS : security.coreSvpBits, capped };
}

export const signatureSize = (scheme: AnyScheme) =>
  `${scheme.features.fixedLength ? '' : 'up to '}${formatBytes(scheme.sizes.signature)}`;

export interface Standing {
  kind: 'standard' | 'research' | 'study' | 'broken';
  label: string;
}

/** Labels for the specifications that are not finished standards. */
const UNFINISHED: Record<string, string> = { 'Falcon 1.2': 'Chosen by NIST · round 3' };

export function standingOf(scheme: AnyScheme): Standing {
  const { standard, coreSvpBits } = scheme.security;
  if (standard)
    return { kind: 'standard', label: UNFINISHED[standard] ?? `Standard · ${standard}` };
  if (coreSvpBits >= FLOOR_BITS) return { kind: 'research', label: 'Research scheme' };
  if (coreSvpBits >= BROKEN_BITS) return { kind: 'study', label: 'For study only' };
  return { kind: 'broken', label: 'Broken' };
}

export const isWeak = (scheme: AnyScheme) => /study|broken/.test(standingOf(scheme).kind);

/** For places that have no room for a badge. */
export const markedName = (scheme: AnyScheme) =>
  isWeak(scheme) ? `${scheme.name} (${standingOf(scheme).kind})` : scheme.name;

/** A rough upper estimate, in bytes. It matters only for the sets whose keys are matrices. */
export const keyPairMemory = ({ sizes }: AnyScheme) => 5 * sizes.publicKey;
