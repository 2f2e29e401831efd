// npm run bench. It times dist, as users get it.
import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { Presets, SingleBar } from 'cli-progress';
import { root } from '../scripts/modules.ts';
import { toJson, writeRecord } from './report/files.ts';
import { terminalReport } from './report/text.ts';
import { SPEED_TARGETS } from './targets.ts';

const USAGE = `Usage: npm run bench -- [OPTION...] [SET...]

A SET is a name, or a part of one, such as ML-DSA. With none, every set is timed.
  --quick       fewer sets and rounds: under a minute
  --browser     in Chromium too
  --interfaces  also many keys, streams, the pool, the command, WebCrypto, Chromium and Firefox,
                with messages from 0 bytes to 1 GB; for the sets named, or else for \`schemes\`
  --slow        leave nothing out for the sets with keys over 10 MB; this takes many minutes
  --json        print the run as JSON (use npm run --silent)
  --record      keep the run as bench/recorded.json, and rewrite docs/performance* from it`;

const QUICK_MATRIX = 'GPV-Matrix-128-24';
/** One set for each hash, since nothing else counts at that length. */
const GIGABYTE_SETS = ['GLP-1024', 'ML-DSA-65'];

async function main(args: string[]): Promise<void> {
  const flag = { type: 'boolean', default: false } as const;
  const { values, positionals } = parseArgs({
    args,
    options: {
      quick: flag,
      browser: flag,
      interfaces: flag,
      slow: flag,
      json: flag,
      record: flag,
      help: flag,
    },
    allowPositionals: true,
  });
  if (values.help) return console.log(USAGE);
  const { quick, browser, interfaces, slow } = values;

  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts'], { cwd: root });
  const { catalog, setsMatching } = await import('./catalog.ts');
  const { run } = await import('./run.ts');
  const named = positionals.length > 0;
  const sets = named
    ? setsMatching(positionals)
    : catalog.filter(
        ({ set, main, large }) =>
          !quick || set === QUICK_MATRIX || (!large && (main || set in SPEED_TARGETS)),
      );

  const format = '{bar} {value}/{total} {duration_formatted}  {step}';
  const bar = new SingleBar(
    { format, barsize: 20, noTTYOutput: true, notTTYSchedule: 10000 },
    Presets.shades_classic,
  );
  bar.start(sets.length, 0, { step: 'starting' });
  const recorded = await run({
    command: ['npm run bench', ...(args.length > 0 ? ['--', ...args] : [])].join(' '),
    sets,
    quick,
    scopeOf: ({ set, main }) => ({
      thorough: main || named,
      browser: browser || (interfaces && (main || named)),
      interfaces: interfaces && (main || named),
      slow,
      quick,
      gigabyte: !quick && (slow || GIGABYTE_SETS.includes(set)),
    }),
    onProgress: (done, step) => bar.update(done, { step }),
  })
    .then((result) => {
      bar.update(sets.length, { step: '' });
      return result;
    })
    .finally(() => bar.stop());

  console.log(values.json ? toJson(recorded) : terminalReport(recorded));
  if (values.record) await writeRecord(recorded);
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  console.error(`${(error as Error).message}\nFor the options: npm run bench -- --help`);
  // Guests that are still open end with this process.
  process.exit(2);
}
