// The arguments of `npm run estimate`.
import { parseArgs } from 'node:util';
import { RECORDS } from '../records.ts';
import { PAPERS } from './papers/index.ts';
import { findReport, papersReport, strengthReport, strengths } from './report.ts';

const SCHEMES = [...PAPERS.keys()].join('|');
const USAGE = `Usage:
  npm run estimate -- [SET…] [--json]
      today's strength of these sets, or of all
  npm run estimate -- --papers
      each paper's estimates and parameters by its own formulas, beside what it prints
  npm run estimate -- --find ${SCHEMES} --bits N
      a record for that strength, by the paper's rules`;

const OPTIONS = {
  json: { type: 'boolean' },
  papers: { type: 'boolean' },
  find: { type: 'string' },
  bits: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
} as const;

function recordNamed(name: string) {
  const record = RECORDS.find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (record) return record;
  throw new Error(
    `There is no set ${name}. There are: ${RECORDS.map((each) => each.name).join(', ')}.`,
  );
}

function findFor(scheme: string, bits: string | undefined): string {
  const paper = PAPERS.get(scheme);
  if (!paper) throw new Error(`--find takes one of ${SCHEMES}, not "${scheme}".`);
  if (bits === undefined) throw new Error('--find needs a strength, such as --bits 100.');
  if (!/^[1-9]\d*$/.test(bits) || Number(bits) > 256) {
    throw new Error(`--bits must be a whole number from 1 to 256, not "${bits}".`);
  }
  return findReport(paper, Number(bits));
}

/** What the command prints. Throws for arguments that it cannot use. */
export function estimate(args: string[]): string {
  const { values, positionals, tokens } = parseArgs({
    args,
    options: OPTIONS,
    allowPositionals: true,
    tokens: true,
  });
  const given = tokens.flatMap((token) => (token.kind === 'option' ? `--${token.name}` : []));
  const twice = given.find((option, i) => given.indexOf(option) !== i);
  if (twice) throw new Error(`${twice} is given twice.`);
  const only = (mode: string, ...others: string[]) => {
    const stray = given.find((option) => ![mode, ...others].includes(option)) ?? positionals[0];
    if (stray !== undefined) throw new Error(`${mode} does not go with ${stray}.\n${USAGE}`);
  };

  if (values.help) return USAGE;
  if (values.papers) {
    only('--papers');
    return papersReport([...PAPERS.values()]);
  }
  if (values.find !== undefined) {
    only('--find', '--bits');
    return findFor(values.find, values.bits);
  }
  if (values.bits !== undefined) throw new Error(`--bits needs --find ${SCHEMES}.`);
  const byName = strengths(positionals.length > 0 ? positionals.map(recordNamed) : RECORDS);
  return values.json ? JSON.stringify(byName, null, 2) : strengthReport(byName);
}
