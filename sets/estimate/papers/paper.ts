// What the estimator knows of a paper.
import type { Scheme } from '../../record.ts';
import { RECORDS } from '../../records.ts';

/** A number that a paper prints, beside what its formulas give. */
export interface Figure {
  name: string;
  printed: number;
  /** Absent where the paper gives no way to compute it. */
  computed?: number;
  /** Why the two differ, if they do. */
  why?: string;
}

export interface PaperSet {
  name: string;
  scheme: Scheme;
  /** The strength that the paper claims, as it writes it. */
  claim: string;
  /** log₂ of the root Hermite factor that the cheapest attack needs, by the paper's formulas. */
  logDelta: number;
  figures: Figure[];
}

export interface Paper {
  title: string;
  sets(): PaperSet[];
  /** How a record's name starts, and the function of sets/families that it calls. */
  prefix: string;
  family: string;
  /** Parameters that follow the paper's rules for λ bits, the smallest public key first. */
  candidates(lambda: number): Iterable<Scheme>;
}

export const figure = (name: string, printed: number, computed?: number, why?: string): Figure => ({
  name,
  printed,
  computed,
  why,
});

/** The scheme of a paper's own set, whose record has the parameters as they are printed. */
export function printedSet(name: string) {
  const record = RECORDS.find((each) => each.name === name);
  if (!record) throw new Error(`${name} is no longer in sets/records.ts.`);
  return { scheme: record.scheme, printed: record.scheme.parameters as Record<string, number> };
}
