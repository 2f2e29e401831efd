// Proofs by Frama-C's Eva, which runs the shipped C on ranges in place of numbers. With every loop
// unrolled it keeps a range for each lane, and so follows a whole transform, which CBMC cannot.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { commonFlags } from '../modules.ts';
import type { Proof } from './proof.ts';

export interface Analysis {
  /** From proofs. */
  file: string;
  /** The function to start at. */
  entry: string;
  /** The module whose parameters it takes. */
  module: string;
  /** Each is `NAME=value`. */
  defines?: string[];
  /** Functions that another proof covers. What they require is checked, and what they ensure used. */
  byContract?: string[];
  flags?: string[];
}

const VERSION = '25.0';
const EVERY = '100000';
const FLAGS = [
  ...['-no-autoload-plugins', '-load-module', 'eva,scope,inout'],
  ...['-c11', '-machdep', 'gcc_x86_32'], // its types are as wide as wasm's
  ...['-eva', '-eva-min-loop-unroll', EVERY, '-eva-plevel', EVERY],
  '-warn-signed-downcast', // so a narrow lane may not wrap either
  ...['-eva-no-print', '-eva-no-show-progress', '-eva-msg-key=-initial-state,-summary'],
];

/** Without a contract's formula, which its macros make too long to read. */
const messagesOf = (log: string) =>
  log
    .split(/^(?=\[)/m)
    .map((text) => text.replace(/\s+/g, ' '))
    .map((text) => text.replace(/(condition|assertion) .{80,} got status/, '$1 got status'));

// Frama-C takes its folder from PWD.
const framaC = (args: string[], cwd = process.cwd()) =>
  promisify(execFile)('frama-c', args, {
    cwd,
    env: { ...process.env, PWD: cwd },
    maxBuffer: Infinity,
  }).then(
    ({ stdout }) => stdout,
    (error: Error & { stdout: string }) => {
      throw new Error([...messagesOf(error.stdout).slice(-4), error.message].join('\n'));
    },
  );

async function requireFramaC(): Promise<void> {
  if ((await framaC(['-version']).catch(() => '')).startsWith(VERSION)) return;
  throw new Error(
    `This proof needs Frama-C ${VERSION} on PATH. On Debian 12, run: apt-get install frama-c-base. ` +
      `Elsewhere, run: opam install frama-c.${VERSION}`,
  );
}

export function eva(analysis: Analysis): Proof['check'] {
  const { file, entry, module, defines = [], byContract = [], flags = [] } = analysis;
  // A harness offers any input at all, and Eva goes on with those that the function requires.
  const choosesInputs = (message: string) =>
    message.startsWith(`[eva:alarm] proofs/${file}:`) &&
    /: precondition .*got status unknown/.test(message);

  return async (tree) => {
    await requireFramaC();
    const macros = [
      ...commonFlags({ name: module }).filter((flag) => flag.startsWith('-DSET=')),
      ...defines.map((define) => `-D${define}`),
    ];
    const log = await framaC(
      [
        ...[`proofs/${file}`, '-main', entry, `-cpp-extra-args=${macros.join(' ')}`],
        ...FLAGS,
        ...byContract.flatMap((name) => ['-eva-use-spec', name]),
        ...flags,
      ],
      tree,
    );
    const messages = messagesOf(log);
    const failures = messages.filter(
      (message) => /^\[eva.*Warning:/.test(message) && !choosesInputs(message),
    );
    const ends = messages.some((message) => message.includes('Frama_C_show_each_reachable'));
    return ends ? failures : [...failures, `No input gets to the end of ${entry}.`];
  };
}
