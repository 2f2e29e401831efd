// Joins a folder's proofs to the faults that are planted for them.
import type { Fault, Proof } from './proof.ts';

export const proof = (name: string, check: Proof['check']): Proof => ({ name, check });

/** Throws if a fault names no proof, as it would never be planted. */
export function proofsOf(
  folder: string,
  faults: Record<string, Fault[]>,
  proofs: Proof[],
): Proof[] {
  const stray = Object.keys(faults).find((name) => !proofs.some((proof) => proof.name === name));
  if (stray) throw new Error(`There are faults for ${folder}/${stray}, but no such proof.`);
  return proofs.map(({ name, check }) => ({
    name: `${folder}/${name}`,
    check,
    faults: faults[name],
  }));
}
