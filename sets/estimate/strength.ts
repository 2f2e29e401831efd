// Today's strength of a scheme at given parameters.
import { type Attack, type Cost, cheapest } from './attacks.ts';

export interface Strength {
  /** The cost of the cheapest attack that counts, rounded down. */
  coreSvpBits: number;
  /** Which attack that is, and its block size. */
  attack: Attack['name'];
  blockSize: number;
  attacks: Partial<Record<Attack['name'], Cost & { counted: boolean }>>;
}

export function strengthOf(attacks: Attack[]): Strength {
  const costs = attacks.map((attack) => ({ ...attack, ...cheapest(attack) }));
  const [best] = costs.filter(({ uncounted }) => !uncounted).sort((x, y) => x.bits - y.bits);
  const entries = costs.map(({ name, bits, blockSize, uncounted }) => [
    name,
    { bits, blockSize, counted: !uncounted },
  ]);
  return {
    coreSvpBits: Math.floor(best.bits),
    attack: best.name,
    blockSize: best.blockSize,
    attacks: Object.fromEntries(entries),
  };
}
