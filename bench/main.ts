// npm run bench. It times dist, as users get it.
import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { Presets, SingleBar } from 'cli-progress';
import { root } from '../scripts/modules.ts';
import type { Entry } from './catalog.ts';
import { GROUPS, type Group } from './groups.ts';
import { papersReport } from './papers/report.ts';
import { OPERATIONS } from './record.ts';
import { toJson, writeRecord } from './report/files.ts';
import { countsReport, terminalReport } from './report/text.ts';
import type { OnProgress } from './run.ts';

const described = (names: Record<string, string>) =>
  Object.entries(names)
    .map(([name, text]) => `  ${name.padEnd(18)}${text}`)
    .join('\n');

const USAGE = `Usage: npm run bench -- [OPTION...] [SET...]

A SET is a name, or a part of one, such as ML-DSA, or the word composite. With none, every set is timed.
  --quick        fewer sets and rounds, and no crates: under a minute
  --browser      in Chromium too
  --interfaces   every group below
  --only GROUPS  only these groups, such as native,pool
  --calls CALLS  only these calls, such as sign,verifyBatch, and what they are compared with
  --papers       only the papers' own results, beside ours
  --counts       only the instructions that NEON and AVX2 execute
  --slow         leave nothing out for the sets with keys over 10 MB; this takes many minutes
  --json         print the run as JSON (use npm run --silent)
  --record       time every group, keep the run as bench/recorded.json, and rewrite the docs' figures

Groups:
${described(GROUPS)}

Calls:
${described(OPERATIONS)}`;

/** The papers' sets that --quick times too. */
const QUICK_SETS = ['GLP-I', 'GPV-Matrix-128-24'];
/** It stands in for the main matrix set, whose key takes minutes under emulation. */
const COUNTED_MATRIX = 'GPV-Matrix-256-24';

/** Options, each with those that make no sense beside it. */
const CLASHES = {
  papers: ['counts', 'browser', 'interfaces', 'record', 'only', 'calls'],
  counts: ['browser', 'interfaces', 'record', 'only', 'calls'],
  only: ['browser', 'interfaces', 'record'],
  calls: ['record'],
} as const;

/** The names in a list with commas, each of which must be a key of `known`. */
function namesIn<Name extends string>(list: string, known: Record<Name, string>, kind: string) {
  const names = list.split(',');
  const unknown = names.find((name) => !Object.hasOwn(known, name));
  if (unknown === undefined) return names as Name[];
  throw new Error(`No ${kind} is named "${unknown}". There are: ${Object.keys(known).join(', ')}.`);
}

async function withBar<Result>(work: (onProgress: OnProgress) => Promise<Result>): Promise<Result> {
  const format = '{bar} {value}/{total} {duration_formatted}  {step}';
  const bar = new SingleBar(
    { format, barsize: 20, noTTYOutput: true, notTTYSchedule: 10000 },
    Presets.shades_classic,
  );
  bar.start(1, 0, { step: 'starting' });
  try {
    const result = await work((done, total, step) => {
      bar.setTotal(total);
      bar.update(done, { step });
    });
    bar.update(bar.getTotal(), { step: '' });
    return result;
  } finally {
    bar.stop();
  }
}

async function main(args: string[]): Promise<void> {
  const flag = { type: 'boolean', default: false } as const;
  const { values, positionals } = parseArgs({
    args,
    options: {
      quick: flag,
      browser: flag,
      interfaces: flag,
      only: { type: 'string' },
      calls: { type: 'string' },
      papers: flag,
      counts: flag,
      slow: flag,
      json: flag,
      record: flag,
      help: flag,
    },
    allowPositionals: true,
  });
  if (values.help) return console.log(USAGE);
  for (const [option, others] of Object.entries(CLASHES)) {
    const given = (name: string) => Boolean(values[name as keyof typeof values]);
    const clash = given(option) && others.find(given);
    if (clash) throw new Error(`--${option} does not go with --${clash}.`);
  }
  const { quick, slow } = values;
  const named = positionals.length > 0;
  if (named && values.record) throw new Error('--record times every set, so name none.');
  const calls = values.calls === undefined ? undefined : namesIn(values.calls, OPERATIONS, 'call');
  let groups: Group[] = ['node', 'builds', 'packages', 'start', 'profile'];
  if (!quick) groups.push('native');
  if (values.browser) groups.push('chromium');
  if (values.interfaces || values.record) groups = Object.keys(GROUPS) as Group[];
  if (values.only !== undefined) groups = namesIn(values.only, GROUPS, 'group');

  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts'], { cwd: root });
  const { catalog, COMPOSITES, compositesMatching, setsMatching } = await import('./catalog.ts');
  const composites = named
    ? [...new Set(positionals.flatMap(compositesMatching))]
    : COMPOSITES.slice(0, quick ? 1 : 6); // those that the RFC recommends
  const alone = values.papers || values.counts;
  const words = positionals.filter((word) => alone || compositesMatching(word).length === 0);
  const setsOr = (usual: (entry: Entry) => unknown) =>
    named ? setsMatching(words) : catalog.filter(usual);
  const print = <Result>(result: Result, report: (result: Result) => string) =>
    console.log(values.json ? toJson(result) : report(result));

  if (values.papers) {
    const { measureForPapers } = await import('./papers/measure.ts');
    const sets = setsOr(({ record, large }) => record.paper && !(quick && large));
    return print(
      await withBar((onProgress) => measureForPapers(sets, quick, onProgress)),
      papersReport,
    );
  }

  if (values.counts) {
    const countable = setsOr(({ set, main }) => main || set === COUNTED_MATRIX).filter(
      ({ large }) => slow || !large,
    );
    if (countable.length === 0) throw new Error('Keys over 10 MB are counted only with --slow.');
    const { countSets } = await import('./counts/count.ts');
    return print(
      await withBar((onProgress) =>
        countSets(countable, (done, step) => onProgress(done, countable.length, step)),
      ),
      countsReport,
    );
  }

  const { run } = await import('./run.ts');
  const sets = setsOr(
    ({ set, main, large }) => !quick || QUICK_SETS.includes(set) || (main && !large),
  );
  const command = ['npm run bench', ...(args.length > 0 ? ['--', ...args] : [])].join(' ');
  const settings = { command, sets, composites, named, groups, calls, quick, slow };
  const recorded = await withBar((onProgress) => run(settings, onProgress));
  print(recorded, terminalReport);
  if (values.record) await writeRecord(recorded);
}

// By way of `exit`, so that a browser is ended too.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130));

try {
  await main(process.argv.slice(2));
} catch (error) {
  console.error(`${(error as Error).message}\nFor the options: npm run bench -- --help`);
  // Workers that are still open end with this process.
  process.exit(2);
}
