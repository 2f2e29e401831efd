// A run as a report for the terminal, and as the figures in the docs.
import { QUOTED_SOURCES } from '../quoted.ts';
import type { Counts, Recorded } from '../record.ts';
import { figure, list, paragraphs, table, titled } from './format.ts';
import * as tables from './tables.ts';

const COUNTERS: Record<string, string | undefined> = {
  perf: "Cycles are the core's own, from Linux's perf counter.",
  rdtsc: "Cycles are counted by rdtsc, at the processor's nominal rate.",
};

export type Conditions = Pick<Recorded, 'machine' | 'notes'> &
  Partial<Pick<Recorded, 'command' | 'date'>>;

export function conditions({ command, date, machine, notes }: Conditions): string {
  return list([
    command && `\`${command}\`, on ${date}.`,
    `${machine.cpu}, ${machine.cores} cores, ${machine.os}.`,
    `${Object.values(machine.versions).join('; ')}.`,
    COUNTERS[machine.cycleCounter ?? ''],
    ...notes,
  ]);
}

type Draw = (run: Recorded) => string;

const TERMINAL: Record<string, Draw> = {
  'wasm SIMD128, with key objects': tables.times,
  'Raw keys and batches': tables.rawKeys,
  'Against the fastest native code of others': tables.nativeGain,
  'Against the fastest other npm package': tables.packageGain,
  'The synchronous calls': tables.sync,
  'Our builds and the other code': tables.otherCode,
  'Our other builds, and how many times as fast as wasm SIMD128 they are': tables.builds,
  Presigning: tables.presigning,
  'Composite ML-DSA': tables.composites,
  'For scale': tables.classical,
  'Long messages, streams and /webcrypto': tables.streams,
  'The pool': tables.pool,
  'The command': tables.command,
  Browsers: tables.browsers,
  "Times as fast as the browser's crypto.subtle": tables.subtleGain,
  'Import to first signature': tables.starts,
  'Large constants': tables.constants,
  'Where the time goes': tables.kernels,
};

export function terminalReport(run: Recorded): string {
  const parts = Object.entries(TERMINAL).map(([title, draw]) => titled(title, draw(run)));
  const measured = parts.some(Boolean)
    ? parts
    : ['These groups time none of these sets and calls.'];
  return paragraphs([...measured, conditions(run)]);
}

export function countsReport(counts: Record<string, Counts>): string {
  const rows = Object.entries(counts).flatMap(([set, calls]) =>
    Object.entries(calls).map(([call, { neon, avx2 }]) => [
      ...[set, call, figure(neon), figure(avx2)],
      `${figure(neon / avx2)}×`,
    ]),
  );
  const head = ['Set', 'Call', 'NEON, instructions', 'AVX2, instructions', 'As many'];
  return paragraphs([titled('Instructions executed: counts, not times', table(head, rows, 2))]);
}

const { onlySets, ...drawn } = tables;
const PARTS: Record<string, Draw | undefined> = {
  ...drawn,
  conditions,
  sources: () => list(QUOTED_SOURCES),
  machine: ({ machine }) => `Measured in ${machine.versions.node}, on one core (${machine.cpu}).`,
};

/**
 * Rewrites what stands between `<!-- bench: NAME -->` and `<!-- end -->` with the table or the text of
 * that name. The name may be followed by the sets to show: `main`, `rest`, or their names.
 */
export function withFigures(page: string, run: Recorded): string {
  return page.replace(/<!-- bench: (.*?) -->.*?<!-- end -->/gs, (_, request: string) => {
    const [name, ...sets] = request.split(' ');
    const draw = PARTS[name];
    if (!draw) throw new Error(`The benchmark has no table named ${name}.`);
    const shown = onlySets(
      run,
      ({ main }) => sets.length === 0 || sets.includes(main ? 'main' : 'rest'),
    );
    // Sets that are named come in that order.
    for (const set of sets) if (set in run.sets) shown.sets[set] = run.sets[set];
    const text = draw(shown) || 'The recorded run did not measure this.';
    return `<!-- bench: ${request} -->\n\n${text}\n\n<!-- end -->`;
  });
}
