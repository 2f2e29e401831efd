// Proofs by CBMC. A harness includes the shipped C, and calls it with every input at once.
import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { commonFlags } from '../modules.ts';
import type { Proof } from './proof.ts';
import { commandOf } from './toolchain.ts';

export interface Harness {
  /** From proofs. */
  file: string;
  /** The function to start at. */
  entry: string;
  /** The module whose parameters it takes. */
  module?: string;
  /** Each is `NAME` or `NAME=value`. */
  defines?: string[];
  /** Adds to the preprocessed C what only a proof needs, such as loop invariants. */
  annotate?: (source: string) => string;
  /** The arguments of each pass of goto-instrument. */
  passes?: string[][];
  /** For CBMC, which by default checks bounds, pointers, signed overflow, shifts and division. */
  flags?: string[];
}

interface Property {
  property: string;
  description: string;
  status: string;
  sourceLocation?: { file?: string; line?: string };
}

/** The status with which CBMC ends when it has refuted a property. */
const REFUTED = 10;

/** In milliseconds. A solver that is given too much does not fail: it never returns. */
const TIMEOUT = 10 * 60_000;

async function output([program = '', ...args]: string[], cwd: string): Promise<string> {
  try {
    return (
      await promisify(execFile)(program, args, { cwd, maxBuffer: Infinity, timeout: TIMEOUT })
    ).stdout;
  } catch (error) {
    const { code, stdout, message } = error as Error & { code: unknown; stdout: string };
    if (code === REFUTED) return stdout;
    throw new Error(`${message}\n${stdout.slice(-2000)}`);
  }
}

/** REACHABLE, of proofs/proof.h, is an assertion that must be refuted. */
function failuresAmong(properties: Property[]): string[] {
  const isMark = ({ description }: Property) => description === 'reachable';
  if (!properties.some(isMark)) throw new Error('The harness has no REACHABLE().');
  const wrong = properties.filter((each) => each.status !== (isMark(each) ? 'FAILURE' : 'SUCCESS'));
  // After a failure CBMC leaves others undecided. A planted fault must not be found among those.
  const refuted = wrong.filter(({ status }) => status === 'FAILURE');
  return (refuted.length > 0 ? refuted : wrong).map((failed) => {
    const { file, line } = failed.sourceLocation ?? {};
    const unreached = isMark(failed) && failed.status === 'SUCCESS';
    const text = failed.status === 'FAILURE' ? failed.description : 'undecided';
    return `${file}:${line}: ${failed.property}: ${unreached ? 'no input gets here' : text}`;
  });
}

export function cbmc(harness: Harness): Proof['check'] {
  const { file, entry, module, defines = [], annotate, passes = [], flags = [] } = harness;
  return async (tree, scratch) => {
    const run = (...command: string[]) => output(command, tree);
    const [source, program] = [join(scratch, 'source.i'), join(scratch, 'program.goto')];
    const macros = ['LATTICE_SCALAR', ...defines].map((define) => `-D${define}`);
    const text = await run(
      'gcc',
      '-E',
      ...commonFlags({ name: module }),
      ...macros,
      `proofs/${file}`,
    );
    await writeFile(source, annotate ? annotate(text) : text);
    await run(...commandOf('goto-cc'), source, '--function', entry, '-o', program);
    for (const pass of passes)
      await run(...commandOf('goto-instrument'), ...pass, program, program);
    const always = ['--json-ui', '--verbosity', '4', '--drop-unused-functions'];
    const report = await run(...commandOf('cbmc'), program, ...always, ...flags);
    const messages: { result?: Property[] }[] = JSON.parse(report);
    return failuresAmong(messages.flatMap(({ result }) => result ?? []));
  };
}
