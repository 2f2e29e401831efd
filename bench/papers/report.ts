// The papers' own results, beside ours.
import {
  QUOTED_FPGA,
  QUOTED_KEY_RATES,
  QUOTED_RATES,
  QUOTED_SIZES,
  QUOTED_SOURCES,
  quotedTime,
  SIZE_UNITS,
  SIZED,
  type Size,
} from '../quoted.ts';
import { CALLS, nativeVector, type SetRecord, SUBJECTS, type Subject } from '../record.ts';
import { cell, duration, figure, list, paragraphs, table, titled } from '../report/format.ts';
import { type Conditions, conditions } from '../report/text.ts';
import { reasonFor } from './reasons.ts';

export interface Acceptance {
  signatures: number;
  attempts: number;
}

interface Measured {
  /** In bytes, in the order of SIZED. */
  sizes: number[];
  acceptance?: Acceptance;
  keyAcceptance?: number;
  /** In bits. Today's is by the core-SVP estimate. */
  strength: { today: number; claimed?: number };
  timings: SetRecord['timings'];
}

export interface PaperRun extends Conditions {
  sets: Record<string, Measured>;
}

const whole = (value: number) => Math.round(value).toLocaleString('en');

/** Whether ours is another figure, in the paper's unit and to its digits. */
export function differs(bytes: number, [amount, unit]: Size): boolean {
  const decimals = `${amount}`.split('.')[1]?.length ?? 0;
  return Number((bytes / SIZE_UNITS[unit]).toFixed(decimals)) !== amount;
}

function quotedSize([amount, unit]: Size): string {
  const bytes = amount * SIZE_UNITS[unit];
  const converted = unit === 'bits' ? ` = ${whole(bytes)} B` : ` ≈ ${figure(bytes)} B`;
  return `${amount.toLocaleString('en')} ${unit}${unit === 'B' ? '' : converted}`;
}

function sizes({ sets }: PaperRun): string[] {
  const reasons = new Set<string | undefined>();
  const rows = Object.entries(sets).flatMap(([set, { sizes }]) => [
    [set, 'ours', ...sizes.map((bytes) => `${whole(bytes)} B`)],
    ...Object.entries(QUOTED_SIZES[set] ?? {}).map(([where, quoted]) => {
      SIZED.forEach((what, i) => {
        if (differs(sizes[i], quoted[i])) reasons.add(reasonFor(set, what));
      });
      return [set, `quoted: ${where}`, ...quoted.map(quotedSize)];
    }),
  ]);
  return [titled('Sizes', table(['Set', 'From', ...SIZED], rows, 2)), list([...reasons])];
}

function rates({ sets }: PaperRun): string[] {
  const reasons = new Set<string | undefined>();
  const rows = Object.entries(sets).flatMap(([set, { acceptance }]) => {
    if (!acceptance) return [];
    if (QUOTED_RATES[set]) reasons.add(reasonFor(set, 'acceptance'));
    const rate = acceptance.signatures / acceptance.attempts;
    const error = Math.sqrt((rate * (1 - rate)) / acceptance.attempts);
    return [[set, `${rate.toFixed(3)} ±${error.toFixed(3)}`, QUOTED_RATES[set] ?? '']];
  });
  const title = 'The share of attempts at signing that succeed, with its standard error';
  return [titled(title, table(['Set', 'Ours, measured', 'Quoted'], rows)), list([...reasons])];
}

function keyRates({ sets }: PaperRun): string[] {
  const rows = Object.entries(sets).map(([set, { keyAcceptance }]) => [
    ...[set, cell(keyAcceptance, (rate) => rate.toFixed(3))],
    QUOTED_KEY_RATES[set] ?? '',
  ]);
  const quoted = Object.keys(sets).filter((set) => QUOTED_KEY_RATES[set]);
  const title = "The share of secrets E that pass key generation's check";
  return [
    titled(title, table(['Set', 'Ours, computed', 'Quoted'], rows)),
    list([...new Set(quoted.map((set) => reasonFor(set, 'key acceptance')))]),
  ];
}

function strengths({ sets }: PaperRun): string {
  const rows = Object.entries(sets).flatMap(([set, { strength }]) =>
    strength.claimed ? [[set, `${strength.today}`, `${strength.claimed}`]] : [],
  );
  return titled('Strength, in bits', table(['Set', 'Today, by core-SVP', 'Claimed'], rows));
}

function times({ sets }: PaperRun): string[] {
  const rows = Object.entries(sets).flatMap(([set, measured]) =>
    CALLS.map((call, i) => {
      const native = nativeVector(measured)?.[call];
      return [
        ...[set, call],
        ...[measured.timings['wasm-simd']?.[call], native].map((timing) =>
          cell(timing?.seconds, duration),
        ),
        cell(native?.cycles, figure),
        quotedTime(set, i),
      ];
    }),
  );
  const head = [
    'Set',
    'Call',
    'Ours, wasm',
    'Ours, native',
    'Its cycles',
    'Quoted: other hardware',
  ];
  const title =
    "Times. Ours keep a key object, and the papers' code may unpack its key on each call";
  return [titled(title, table(head, rows, 2)), list(QUOTED_SOURCES)];
}

function hardware({ sets }: PaperRun): string {
  const { set, devices } = QUOTED_FPGA;
  if (!sets[set]) return '';
  const rows = [
    ...Object.entries(sets[set].timings).map(([subject, { sign, verify }]) => [
      `ours: ${SUBJECTS[subject as Subject]}, one core`,
      ...[sign, verify].map((timing) => cell(timing, ({ seconds }) => figure(1 / seconds))),
    ]),
    ...devices.map(({ name, sign, verify }) => [`quoted: ${name}`, whole(sign), whole(verify)]),
  ];
  const title = `${set} against the FPGAs of Güneysu, Lyubashevsky and Pöppelmann (2012), Table 2`;
  return titled(title, table(['On', 'Signatures a second', 'Verifications a second'], rows));
}

export const papersReport = (run: PaperRun) =>
  paragraphs([
    strengths(run),
    ...sizes(run),
    ...rates(run),
    ...keyRates(run),
    ...times(run),
    hardware(run),
    conditions(run),
  ]);
