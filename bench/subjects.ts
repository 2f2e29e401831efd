// Which subjects a set is timed on, and with which operations.
import type { NativeBackend } from '../scripts/native.ts';
import { shippedInstance } from '../scripts/wasm/schemes.ts';
import type { Entry } from './catalog.ts';
import type { Environment } from './environment.ts';
import {
  CALLS,
  FILE_CALLS,
  type Operation,
  SUBJECTS,
  type Subject,
  VERIFY_LONG,
} from './record.ts';
import type { BrowserName } from './runners/browser.ts';
import { openCli } from './runners/cli.ts';
import { openNative } from './runners/native.ts';
import { nodeStart } from './runners/node-start.ts';
import { shake } from './runners/shake.ts';
import { openWorker, type Runner } from './runners/workers.ts';

export interface Scope {
  /** Time raw keys, batches and long messages on every build, and not only on wasm SIMD128. */
  thorough: boolean;
  /** Time only the three calls with key objects, with no profile or cold start. */
  brief: boolean;
  browser: boolean;
  /** Time the other interfaces, and other lengths of message. */
  interfaces: boolean;
  /** Leave out nothing on account of its time. */
  slow: boolean;
  /** Leave out the scalar builds where they take seconds to make a key. */
  quick: boolean;
  /** Include a message of 1 GB among the lengths, and bulk verification. */
  huge: boolean;
}

export interface Contender {
  subject: Subject;
  /** Those that the runner has no call for are passed over. */
  operations: Operation[];
  /** For all its operations, in place of the usual ones. */
  weight?: number;
  open(): Promise<Runner | undefined>;
}

export const SINGLE: Operation[] = [...CALLS];
const BASIC: Operation[] = [...SINGLE, 'signBatch', 'verifyBatch'];
const ALL: Operation[] = [...BASIC, 'keygenBytes', 'signBytes', 'verifyBytes'];
const PRESIGNING: Operation[] = ['signPresigned', 'signAndRefill'];
const UNDER_LOAD: Operation[] = ['signInFlight', 'verifyInFlight', 'verifyBatchBytes'];
export const GIGABYTE = 'sign@1000000000';

export function native(
  entry: Entry,
  env: Environment,
  backend: NativeBackend,
  operations: Operation[],
): Contender {
  async function open() {
    const runner = await openNative(entry, backend, entry.small ? 256 : 16);
    env.machine.cycleCounter = runner.counter;
    return runner;
  }
  return { subject: `native-${backend}`, operations, open };
}

export function contendersFor(entry: Entry, env: Environment, scope: Scope): Contender[] {
  const { set } = entry;
  const list: Contender[] = [];
  const lengths: Operation[] = scope.interfaces ? ['sign@0', 'sign@1000', 'sign@1000000'] : [];
  const huge = scope.interfaces && scope.huge;
  if (huge) lengths.push(GIGABYTE);
  const bulk: Operation[] = huge && entry.small ? ['verifyBulk'] : [];

  const add = (subject: Subject, operations: Operation[], open: Contender['open']) =>
    list.push({ subject, operations, open });
  const inNode = (subject: Subject, operations: Operation[], implementation: string = subject) =>
    add(subject, operations, () => openWorker(env.nodeWorker(), implementation, set));
  function inBrowser(name: BrowserName, kind: 'simd' | 'pool' | 'webcrypto' | 'subtle') {
    const browser = scope.browser && env.browsers[name];
    const subject = (kind === 'simd' ? name : `${name}-${kind}`) as Subject;
    const compared: Operation[] = entry.inRuntimes ? [...ALL, 'keygenPublic'] : ALL;
    const operations = {
      simd: [...compared, ...lengths],
      subtle: compared,
      webcrypto: [...BASIC, ...lengths],
      pool: BASIC,
    }[kind];
    if (!browser) return;
    add(subject, operations, async () => {
      const runner = await openWorker(browser.worker(), kind, set);
      if (!runner && kind === 'subtle') env.notes.add(`${SUBJECTS[subject]} has no ML-DSA.`);
      return runner;
    });
  }

  const everything = scope.slow || !entry.large;
  const scalar = everything && !(scope.quick && entry.constantFile);
  if (everything && !scalar) env.notes.add('--quick leaves out the scalar builds of BG.');
  const ours: Operation[] = scope.brief ? [...SINGLE] : [...ALL, VERIFY_LONG, ...lengths];
  if (!scope.brief && shippedInstance(entry).layout.unitBytes > 0) ours.push(...PRESIGNING);
  if (scope.thorough && entry.small) ours.push(...FILE_CALLS, 'verifyBatchBytes', ...bulk);
  inNode('wasm-simd', ours, 'simd');
  if (entry.main) list.push(shake);
  const onOtherBuilds = scope.thorough ? [...ALL, VERIFY_LONG] : SINGLE;
  if (scalar) inNode('wasm-scalar', onOtherBuilds, 'scalar');
  for (const backend of env.backends.filter((name) => scalar || name !== 'scalar')) {
    list.push(native(entry, env, backend, onOtherBuilds));
  }
  if (!everything) {
    env.notes.add('Sets with keys over 10 MB ran only on the SIMD builds, in Node: see --slow.');
    return list;
  }

  inBrowser('chromium', 'simd');
  const { inRuntimes } = entry;
  if (entry.hasPeers) {
    if (env.peers.length === 0) {
      env.notes.add('Other packages were left out: run npm install in bench/peers.');
    }
    for (const peer of env.peers) inNode(peer, ALL);
  }
  if (inRuntimes) {
    inNode('node-crypto', ALL);
    inBrowser('chromium', 'subtle');
  }
  if (!scope.interfaces) return list;

  if (!entry.large) inNode('many-keys', BASIC);
  inNode('stream', [...BASIC, ...lengths]);
  inNode('pool', [...BASIC, ...lengths, ...(entry.small ? UNDER_LOAD : []), ...bulk]);
  if (entry.main) add('cli', [...BASIC, ...lengths], () => openCli(set, env.scratch));
  if (inRuntimes) list.push(nodeStart);
  inBrowser('chromium', 'pool');
  inBrowser('firefox', 'simd');
  inBrowser('firefox', 'pool');
  if (inRuntimes) {
    inNode('webcrypto', [...BASIC, ...lengths]);
    inBrowser('firefox', 'webcrypto');
    inBrowser('firefox', 'subtle');
  }
  return list;
}
