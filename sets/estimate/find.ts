// The parameters with the smallest public key that follow a paper's rules and reach a strength.
import type { Derived, Scheme } from '../record.ts';
import { cheapest } from './attacks.ts';
import type { Paper } from './papers/paper.ts';

function withinLimits(scheme: Scheme): Derived | undefined {
  try {
    return scheme.derive();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
}

export function find(paper: Paper, bits: number): (Derived & { scheme: Scheme }) | undefined {
  for (const scheme of paper.candidates(bits)) {
    if (scheme.attacks().some((attack) => cheapest(attack).bits < bits)) continue;
    const derived = withinLimits(scheme);
    if (derived) return { ...derived, scheme };
  }
}
