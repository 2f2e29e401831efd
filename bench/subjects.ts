// Who is timed against whom. The contenders of one list share their rounds.
import { spawnSync } from 'node:child_process';
import type { NativeBackend } from '../scripts/native.ts';
import { shippedInstance } from '../scripts/wasm/schemes.ts';
import type { Entry } from './catalog.ts';
import type { Environment } from './environment.ts';
import type { Group } from './groups.ts';
import { type BrowserName, CALLS, type Operation, SUBJECTS, type Subject } from './record.ts';
import type { Browser } from './runners/browser.ts';
import { OPENSSL, openCommands } from './runners/commands.ts';
import { cratesWith, openCrate } from './runners/crates.ts';
import { openNative } from './runners/native.ts';
import { openWorker, type Runner } from './runners/workers.ts';

export interface Contender {
  subject: Subject;
  /** Those that the runner has no call for are passed over. */
  operations: readonly Operation[];
  open(): Promise<Runner | undefined>;
}

export interface Scope {
  groups: Group[];
  /** Otherwise only the three calls on key objects are timed, and only on the vector builds. */
  thorough: boolean;
  /** The scalar builds take seconds to make a large key. */
  scalar: boolean;
}

const ON_BYTES: Operation[] = ['keygenBytes', 'signBytes', 'verifyBytes'];
const COMPARED: Operation[] = [...CALLS, 'verifyBatch', ...ON_BYTES, 'verifyBatchBytes'];

export function inNode(
  set: string,
  env: Environment,
  subject: Subject,
  operations: readonly Operation[],
  implementation: string = subject,
): Contender {
  return { subject, operations, open: () => openWorker(env.nodeWorker(), implementation, set) };
}

export function native(
  entry: Entry,
  env: Environment,
  backend: NativeBackend,
  operations: readonly Operation[],
): Contender {
  async function open() {
    const runner = await openNative(entry, backend, entry.small ? 256 : 16);
    env.machine.cycleCounter = runner.counter;
    return runner;
  }
  return { subject: `native-${backend}`, operations, open };
}

function otherBuilds(entry: Entry, env: Environment, { thorough, scalar }: Scope): Contender[] {
  // Each build would take seconds to make a key.
  if (entry.large && !thorough) return [];
  const backends = env.backends().filter((backend) => scalar || backend !== 'scalar');
  const onVector = thorough && entry.hasPeers ? [...CALLS, ...ON_BYTES] : CALLS;
  return [
    ...(scalar ? [inNode(entry.set, env, 'wasm-scalar', CALLS, 'scalar')] : []),
    ...backends.map((name) => native(entry, env, name, name === 'scalar' ? CALLS : onVector)),
  ];
}

function crates({ set }: Entry, env: Environment): Contender[] {
  return cratesWith(set).map((name) => ({
    subject: name,
    operations: COMPARED,
    async open() {
      const program = await env.crates();
      return program === undefined ? undefined : openCrate(program, name, set);
    },
  }));
}

function packages({ set, hasPeers, inRuntimes }: Entry, env: Environment): Contender[] {
  const subjects: Subject[] = hasPeers ? env.packages() : [];
  if (subjects.includes('noble')) subjects.push('sync');
  if (inRuntimes) subjects.push('node-crypto');
  return subjects.map((subject) => inNode(set, env, subject, COMPARED));
}

function interfaces({ set, inRuntimes }: Entry, env: Environment): Contender[] {
  const stream = inNode(set, env, 'stream', ['sign', 'verify', 'verifyLong']);
  return inRuntimes ? [stream, inNode(set, env, 'webcrypto', CALLS)] : [stream];
}

/** Our wasm in Node, and all that is compared with it. */
export function onOneThread(entry: Entry, env: Environment, scope: Scope): Contender[] {
  const wants = (group: Group) => scope.thorough && scope.groups.includes(group);
  const peers = [
    ...(wants('native') ? crates(entry, env) : []),
    ...(wants('packages') ? packages(entry, env) : []),
  ];
  const others = [
    ...(scope.groups.includes('builds') ? otherBuilds(entry, env, scope) : []),
    ...peers,
    ...(wants('interfaces') && !entry.large ? interfaces(entry, env) : []),
  ];
  if (others.length === 0 && !scope.groups.includes('node')) return [];

  const ours: Operation[] = wants('node') || peers.length > 0 ? [...COMPARED] : [...CALLS];
  if (wants('node')) {
    ours.push('verifyPem', 'verifyLong');
    if (shippedInstance(entry).layout.unitBytes > 0) ours.push('signPresigned', 'signAndRefill');
  }
  const needSmallKeys: Operation[] = ['verifyPem', 'verifyBatchBytes'];
  const affordable = ours.filter((operation) => entry.small || !needSmallKeys.includes(operation));
  return [inNode(entry.set, env, 'wasm-simd', affordable, 'simd'), ...others];
}

export const ofComposite = (set: string, env: Environment): Contender[] => [
  inNode(set, env, 'wasm-simd', CALLS, 'composite'),
  inNode(set, env, 'halves', CALLS, 'composite-halves'),
];

export function onPool({ set, small }: Entry, env: Environment): Contender[] {
  const both: Operation[] = small ? ['verifyBatchBytes', 'sign', 'verify'] : ['sign', 'verify'];
  return [
    inNode(set, env, 'pool', ['signInFlight', 'verifyInFlight', ...both]),
    inNode(set, env, 'one-thread', both),
  ];
}

export function onCommandLine({ set }: Entry, env: Environment): Contender[] {
  const runners = openCommands(set, env.scratch);
  const subjects: (keyof typeof runners)[] = ['cli', 'node-start'];
  const tools = [
    ['sha256sum', spawnSync('sha256sum', ['--version'], { encoding: 'utf8' })],
    ['openssl', spawnSync(OPENSSL, ['version'], { encoding: 'utf8' })],
  ] as const;
  for (const [subject, { status, stdout }] of tools) {
    if (status === 0) {
      subjects.push(subject);
      env.machine.versions[subject] = /^.*? \d[\d.]+/.exec(stdout)?.[0] ?? subject;
    } else env.notes.add(`${subject} was left out: it is not on PATH.`);
  }
  return subjects.map((subject) => ({
    subject,
    operations: runners[subject].calls,
    open: async () => runners[subject],
  }));
}

export function inBrowser(entry: Entry, env: Environment, name: BrowserName, browser: Browser) {
  const operations: Operation[] = [...CALLS];
  if (entry.hasPeers)
    operations.push('keygenPublic', 'verifyBytes', 'verifyBatch', 'verifyBatchBytes');
  const ours: Contender = {
    subject: name,
    operations,
    open: () => openWorker(browser.worker(), 'simd', entry.set),
  };
  const subtle: Contender = {
    subject: `${name}-subtle`,
    operations,
    async open() {
      const runner = await openWorker(browser.worker(), 'subtle', entry.set);
      if (!runner) env.notes.add(`${SUBJECTS[subtle.subject]} has no ML-DSA.`);
      return runner;
    },
  };
  return entry.inRuntimes ? [ours, subtle] : [ours];
}
