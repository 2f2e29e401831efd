// A run as a report for the terminal, and as the pages in docs.
import { QUOTED_SOURCES } from '../quoted.ts';
import { IN_FLIGHT, type Recorded } from '../record.ts';
import { countVerdicts, verdicts } from '../targets.ts';
import { duration, list, paragraphs, titled } from './format.ts';
import * as tables from './tables.ts';

const COUNTERS: Record<string, string | undefined> = {
  perf: "Cycles are the core's own, from Linux's perf counter.",
  rdtsc: "Cycles are counted by rdtsc, at the processor's nominal rate.",
};

export type Conditions = Pick<Recorded, 'machine' | 'unitSeconds' | 'notes'> &
  Partial<Pick<Recorded, 'command' | 'date'>>;

export function conditions({ command, date, machine, unitSeconds, notes }: Conditions): string {
  return list([
    command && `\`${command}\`, on ${date}.`,
    `${machine.cpu}, ${machine.cores} cores, ${machine.os}.`,
    `${Object.values(machine.versions).join('; ')}.`,
    `E, one Ed25519 verification by \`node:crypto\`, took ${duration(unitSeconds)}.`,
    COUNTERS[machine.cycleCounter ?? ''],
    ...notes,
  ]);
}

function targetsSummary(run: Recorded): string {
  const all = verdicts(run);
  const met = all.filter((verdict) => verdict.met);
  return list([
    `This run meets ${met.length} of the ${all.length} targets that it measured.`,
    all.some(({ aim }) => aim.includes('pq-crystals'))
      ? "pq-crystals' AVX2 code is not part of the run: its figures are from an Ice Lake Xeon."
      : undefined,
  ]);
}

const COUNTS = 'Instructions executed: counts, not times';

type Draw = (run: Recorded) => string;

const TERMINAL: Record<string, Draw> = {
  'wasm SIMD128, with key objects': tables.keyObjectsAndTargets,
  'wasm SIMD128: raw keys, batches and long messages': tables.bytes,
  'Import and verify, from a key file': tables.keyFiles,
  Presigning: tables.presigning,
  'Composite ML-DSA': tables.composites,
  'The other builds': tables.builds,
  "The native vector build's speed, against wasm SIMD128": tables.nativeGain,
  [COUNTS]: tables.counts,
  'For scale': tables.classical,
  'ML-DSA and Falcon in other code: its time over ours': tables.peerGain,
  'ML-DSA and Falcon in other code, in E': tables.peers,
  'Making a key and exporting its public half, in browsers': tables.browserKeys,
  'Where the time goes': tables.kernels,
  'Import to first signature': tables.starts,
  'Large constants': tables.constants,
  Interfaces: tables.interfaces,
  [`${IN_FLIGHT} calls in flight, and batches with a raw key for each item`]: tables.underLoad,
  'Signing, by length of message': tables.lengths,
  Targets: (run) => tables.targets(verdicts(run)),
};

export function terminalReport(run: Recorded): string {
  const parts = Object.entries(TERMINAL).map(([title, draw]) => titled(title, draw(run)));
  return paragraphs([...parts, conditions(run), targetsSummary(run)]);
}

export const countsReport = (counts: Recorded['counts']) =>
  paragraphs([
    titled(COUNTS, tables.counts({ counts })),
    titled('Targets', tables.targets(countVerdicts(counts))),
  ]);

const { onlySets, targets, ...drawn } = tables;
const PARTS: Record<string, Draw> = { ...drawn, conditions, sources: () => list(QUOTED_SOURCES) };

/**
 * Fills each `{{name}}` with the table or the list of that name. `{{name main}}` takes only the main
 * sets and `{{name rest}}` only the others, so that two pages can share a table and repeat nothing.
 */
export function fillTemplate(template: string, run: Recorded): string {
  return template.replace(/\{\{(\w+)(?: (main|rest))?\}\}/g, (_, name: string, which?: string) => {
    const part = which ? onlySets(run, ({ main }) => main === (which === 'main')) : run;
    return PARTS[name](part) || 'The recorded run did not measure this.';
  });
}
