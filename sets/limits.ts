// How a family states what its kernels can take. A value comes as `{ n }`, so that it has a name.

export function limit(holds: unknown, text: string): asserts holds {
  if (!holds) throw new RangeError(text);
}

type Named = Record<string, number>;

function check(named: Named, holds: (value: number) => boolean, wanted: string): void {
  for (const [name, value] of Object.entries(named)) {
    limit(Number.isInteger(value) && holds(value), `${name} must be ${wanted}, not ${value}`);
  }
}

export function within(named: Named, least: number, most: number, step = 1): void {
  const kind = step === 1 ? 'a whole number' : `a multiple of ${step}`;
  check(
    named,
    (x) => x >= least && x <= most && x % step === 0,
    `${kind} from ${least} to ${most}`,
  );
}

export function powerOfTwo(named: Named, least: number, most: number): void {
  const holds = (x: number) => x >= least && x <= most && (x & (x - 1)) === 0;
  check(named, holds, `a power of two from ${least} to ${most}`);
}

export function oneOf(named: Named, ...values: number[]): void {
  check(named, (x) => values.includes(x), values.join(' or '));
}

/** For what is left of the parameters once the known ones are taken out. */
export function noOthers(rest: object): void {
  limit(Object.keys(rest).length === 0, `this scheme has no parameter ${Object.keys(rest)[0]}`);
}

/** So many attempts, and at least `least`, run out with probability under 2^-256. */
export function attemptsFor(acceptance: number, least: number, mend: string): number {
  limit(
    acceptance >= 0.001,
    `an attempt at signing must succeed once in 1000 times, not once in ${(1 / acceptance).toPrecision(2)}: ${mend}`,
  );
  return Math.max(least, Math.ceil(-256 / Math.log2(1 - acceptance)));
}
