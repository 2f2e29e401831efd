// What `npm run estimate` prints.
import { randomUUID } from 'node:crypto';
import { derive, type SetRecord } from '../record.ts';
import { LEAST_BLOCK, logDelta, SIEVE_STEPS } from './attacks.ts';
import { find } from './find.ts';
import { least } from './numbers.ts';
import type { Figure, Paper, PaperSet } from './papers/paper.ts';
import { type Strength, strengthOf } from './strength.ts';

/** The research schemes' hash, TurboSHAKE128, allows no more. */
const HASH_BITS = 128;

/** In Markdown. The first row is the heading. */
function table(rows: (string | number)[][]): string {
  const widths = rows[0].map((_, i) => Math.max(...rows.map((row) => `${row[i]}`.length)));
  const [heading, ...body] = rows.map((row) => row.map((cell, i) => `${cell}`.padEnd(widths[i])));
  const rule = widths.map((width) => '-'.repeat(width));
  return [heading, rule, ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** By name. `coreSvpBits` is the package's, which a record may have lowered. */
export const strengths = (records: SetRecord[]): Record<string, Strength> =>
  Object.fromEntries(
    records.map((record) => {
      const { coreSvpBits } = derive(record).security;
      return [record.name, { ...strengthOf(record.scheme.attacks()), coreSvpBits }];
    }),
  );

export function strengthReport(byName: Record<string, Strength>): string {
  const rows = Object.entries(byName).map(([name, { coreSvpBits, attack, attacks }]) => {
    const costs = [attacks.primal, attacks.dual, attacks.forgery].map((cost) =>
      cost ? `${cost.bits.toFixed(1)} (${cost.blockSize})${cost.counted ? '' : '*'}` : '',
    );
    const lowered = coreSvpBits < Math.floor(attacks[attack]?.bits ?? 0);
    return [name, coreSvpBits, lowered ? 'stated in its record' : attack, ...costs];
  });
  const starred = rows.some((row) => row.join().includes('*'));
  return [
    table([['Set', 'Core-SVP bits', 'Cheapest', 'Primal', 'Dual', 'Forgery'], ...rows]),
    '',
    `Each attack has its cost in bits, and its BKZ block size in brackets. ${LEAST_BLOCK} is the least that is tried.`,
    ...(starred ? ["* Not counted: a standard's strength is by its designers' method."] : []),
    'Left out: hybrid, FFT dual, algebraic and quantum attacks, and those on the hash. See docs/security.md.',
  ].join('\n');
}

function claimRow({ name, claim, scheme, logDelta: needed }: PaperSet) {
  const b = least(LEAST_BLOCK, (size) => logDelta(size) <= needed);
  const today = strengthOf(scheme.attacks());
  const then = [(2 ** needed).toFixed(4), b, Math.floor(SIEVE_STEPS * b)];
  return [name, claim, ...then, today.blockSize, today.coreSvpBits, today.attack];
}

/** Both to as many decimal places as the paper prints. A root Hermite factor has four. */
function sideBySide({ printed, computed }: Figure): string[] {
  const places = printed > 1 && printed < 1.1 ? 4 : (`${printed}`.split('.')[1]?.length ?? 0);
  return [printed.toFixed(places), computed?.toFixed(places) ?? ''];
}

function figureTable(sets: PaperSet[]): string {
  const notes = [
    ...new Set(sets.flatMap(({ figures }) => figures.flatMap(({ why }) => why ?? []))),
  ];
  const rows = sets.flatMap(({ name, figures }) =>
    figures.map((figure, i) => [
      i === 0 ? name : '',
      figure.name,
      ...sideBySide(figure),
      figure.why ? notes.indexOf(figure.why) + 1 : '',
    ]),
  );
  const heading = ['Set', 'Figure', 'Printed', 'Computed', 'Note'];
  return `${table([heading, ...rows])}\n\n${notes.map((why, i) => `${i + 1}. ${why}`).join('\n')}`;
}

export function papersReport(papers: Paper[]): string {
  const sections = papers.map((paper) => ({ title: paper.title, sets: paper.sets() }));
  const claims = sections.flatMap(({ sets }) => sets.map(claimRow));
  const heading = [
    'Set',
    'Claim',
    'δ',
    'Block for δ',
    'Its bits',
    'Block today',
    'Bits today',
    'Attack',
  ];
  return [
    'A figure with no note is reproduced, to within one in its last digit.',
    ...sections.flatMap(({ title, sets }) => [`## ${title}`, figureTable(sets)]),
    "## From each claim to today's strength",
    table([heading, ...claims]),
    "δ is the root Hermite factor that the cheapest attack needs, by the paper's formulas. The next two columns\ngive the BKZ block size that reaches it, and that block's price by core-SVP. The rest is today's estimate.",
  ].join('\n\n');
}

/** As a record would have it. */
function literal(value: unknown): string {
  if (typeof value !== 'number') return `'${value}'`;
  const exponent = Math.round(Math.log2(value));
  const under = 2 ** exponent - value;
  if (exponent < 13 || under < 0 || under > 3) return `${value}`;
  return `2 ** ${exponent}${under ? ` - ${under}` : ''}`;
}

/** A record and its comments, to paste into sets/records.ts. */
export function findReport(paper: Paper, bits: number): string {
  const found = find(paper, bits);
  if (!found?.sizes) {
    throw new Error(
      `No ${paper.prefix} set that follows the paper's rules reaches ${bits} bits within the kernels' limits, such as n ≤ 1024. Ask for fewer bits.`,
    );
  }
  const { scheme, sizes, acceptance = 1, challengeBits } = found;
  const { coreSvpBits, attack, blockSize } = strengthOf(scheme.attacks());
  const parameters = Object.entries(scheme.parameters).map(
    ([x, value]) => `${x}: ${literal(value)}`,
  );
  return [
    `// ${coreSvpBits} bits by core-SVP (${attack}, block size ${blockSize}).${coreSvpBits > HASH_BITS ? ` The hash caps that at ${HASH_BITS}.` : ''}`,
    ...(challengeBits
      ? [`// A forger can also guess the challenge, one of 2^${Math.floor(challengeBits)}.`]
      : []),
    `// A public key has ${sizes.publicKey} bytes, and a signature ${sizes.signature}.`,
    `// The acceptance rate of an attempt at signing is ${acceptance.toPrecision(2)}.`,
    '{',
    `  name: '${paper.prefix}-for-${bits}',`,
    `  oid: '2.25.${BigInt(`0x${randomUUID().replaceAll('-', '')}`)}',`,
    `  scheme: ${paper.family}({ ${parameters.join(', ')} }),`,
    '},',
  ].join('\n');
}
