// npm run bench. It times dist, as users get it.
import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { Presets, SingleBar } from 'cli-progress';
import { root } from '../scripts/modules.ts';
import type { Entry } from './catalog.ts';
import { papersReport } from './papers/report.ts';
import { toJson, writeRecord } from './report/files.ts';
import { countsReport, terminalReport } from './report/text.ts';
import { SPEED_TARGETS } from './targets.ts';

const USAGE = `Usage: npm run bench -- [OPTION...] [SET...]

A SET is a name, or a part of one, such as ML-DSA, or the word composite. With none, every set is timed.
  --quick       fewer sets and rounds: under a minute
  --browser     in Chromium too
  --interfaces  also many keys, streams, the pool, the command, WebCrypto, Chromium and Firefox,
                with messages from 0 bytes to 1 GB; for the sets named, or else for \`schemes\`
  --papers      only the papers' own results, beside ours
  --counts      only the instructions that NEON and AVX2 execute; --interfaces counts them too
  --slow        leave nothing out for the sets with keys over 10 MB; this takes many minutes
  --json        print the run as JSON (use npm run --silent)
  --record      keep the run as bench/recorded.json, and rewrite docs/performance* from it`;

const QUICK_MATRIX = 'GPV-Matrix-128-24';
/** It stands in for the main matrix set, whose key takes minutes under emulation. */
const COUNTED_MATRIX = 'GPV-Matrix-256-24';
/** One set for each hash, since nothing else counts in a message of 1 GB. They stand for the rest in bulk verification too. */
const HUGE_SETS = ['GLP-1024', 'ML-DSA-65'];

async function withBar<Result>(
  total: number,
  work: (onProgress: (done: number, step: string) => void) => Promise<Result>,
): Promise<Result> {
  const format = '{bar} {value}/{total} {duration_formatted}  {step}';
  const bar = new SingleBar(
    { format, barsize: 20, noTTYOutput: true, notTTYSchedule: 10000 },
    Presets.shades_classic,
  );
  bar.start(total, 0, { step: 'starting' });
  try {
    const result = await work((done, step) => bar.update(done, { step }));
    bar.update(total, { step: '' });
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
  const { quick, browser, interfaces, slow } = values;
  const [alone] = (['papers', 'counts'] as const).filter((name) => values[name]);
  const [clash] = (['papers', 'counts', 'browser', 'interfaces', 'record'] as const).filter(
    (name) => values[name] && name !== alone,
  );
  if (alone && clash) throw new Error(`--${alone} does not go with --${clash}.`);

  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts'], { cwd: root });
  const { catalog, setsMatching } = await import('./catalog.ts');
  const { COMPOSITES, compositesMatching } = await import('./composite.ts');
  const named = positionals.length > 0;
  const composites = named
    ? [...new Set(positionals.flatMap(compositesMatching))]
    : COMPOSITES.slice(0, quick ? 1 : undefined);
  const words = positionals.filter((word) => alone || compositesMatching(word).length === 0);
  const setsOr = (usual: (entry: Entry) => unknown) =>
    named ? setsMatching(words) : catalog.filter(usual);
  const print = <Result>(result: Result, report: (result: Result) => string) =>
    console.log(values.json ? toJson(result) : report(result));

  if (values.papers) {
    const { measureForPapers } = await import('./papers/measure.ts');
    const sets = setsOr(({ record, large }) => record.paper && !(quick && large));
    return print(
      await withBar(sets.length, (onProgress) => measureForPapers(sets, quick, onProgress)),
      papersReport,
    );
  }

  const countable = setsOr(({ set, main }) => main || set === COUNTED_MATRIX).filter(
    ({ large }) => slow || !large,
  );
  if (values.counts) {
    if (countable.length === 0) throw new Error('Keys over 10 MB are counted only with --slow.');
    const { countSets } = await import('./counts/count.ts');
    return print(
      await withBar(countable.length, (onProgress) => countSets(countable, onProgress)),
      countsReport,
    );
  }

  const { run } = await import('./run.ts');
  const sets = setsOr(
    ({ set, main, large }) =>
      !quick || set === QUICK_MATRIX || (!large && (main || set in SPEED_TARGETS)),
  );
  const recorded = await withBar(sets.length + Math.sign(composites.length), (onProgress) =>
    run({
      command: ['npm run bench', ...(args.length > 0 ? ['--', ...args] : [])].join(' '),
      sets,
      composites,
      counted: interfaces && !quick ? countable : [],
      quick,
      scopeOf: ({ set, main, large }) => ({
        thorough: main || named,
        brief: large && !(main || named || slow),
        browser: browser || (interfaces && (main || named)),
        interfaces: interfaces && (main || named),
        slow,
        quick,
        huge: !quick && (slow || HUGE_SETS.includes(set)),
      }),
      onProgress,
    }),
  );
  print(recorded, terminalReport);
  if (values.record) await writeRecord(recorded);
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  console.error(`${(error as Error).message}\nFor the options: npm run bench -- --help`);
  // Workers that are still open end with this process.
  process.exit(2);
}
