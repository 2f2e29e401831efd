// Times a list of contenders against each other.

import {
  BULK,
  type Call,
  FROM_FILES,
  IN_FLIGHT,
  type Operation,
  type SetRecord,
  type Subject,
  VERIFY_LONG,
} from './record.ts';
import type { Task } from './rounds.ts';
import type { Runner } from './runners/workers.ts';
import { type Contender, GIGABYTE } from './subjects.ts';
import type { Stopwatch } from './unit.ts';

interface Job {
  subject: Subject;
  operation: Operation;
  runner: Runner;
  task: Task;
}

const onBothCores = (subject: Subject, operation: Operation) =>
  subject.endsWith('pool') && /Batch|InFlight/.test(operation);

/** Rejection sampling needs many signatures for a steady mean, and a pool needs a long batch. */
function weightOf({ subject, operations }: Contender, operation: Operation): number {
  if (onBothCores(subject, operation)) return 8;
  // Whole processes, which are compared with each other.
  if (operation === 'verify' && (subject === 'cli' || subject === 'node-start')) return 8;
  // V8 takes thousands of calls to optimise the readers, and short rounds would mostly miss its
  // garbage collections. Raw keys are what the readers are compared with.
  const readers = operations.some((other) => other in FROM_FILES);
  if (readers && (operation in FROM_FILES || operation === 'verifyBytes')) return 12;
  if (subject === 'shake256') return 4;
  const long = ['sign', 'signBytes', 'signPresigned', 'signAndRefill', VERIFY_LONG].includes(
    operation,
  );
  return (subject === 'wasm-simd' ? 2 : 1) * (long ? 2 : 1);
}

/** The fewest calls that make a fair round. */
function leastOf(operation: Operation): number {
  if (operation.endsWith('InFlight')) return 4 * IN_FLIGHT;
  if (operation === 'verifyBatchBytes') return 256;
  if (operation === 'verifyBulk') return BULK.keys * BULK.signatures;
  return operation.endsWith('Batch') || operation === 'signAndRefill' ? 16 : 1;
}

function jobsOf(contender: Contender, runner: Runner, slow: boolean): Job[] {
  const { subject, operations, weight } = contender;
  // Where a key takes that long, the one that opened the runner is the only sample. One more is
  // made to sign from bytes, on the build that users get.
  const costly = subject === 'wasm-simd' ? ['keygenBytes'] : ['keygenBytes', 'signBytes'];
  return operations
    .filter((operation) => runner.calls.includes(operation.split('@')[0] as Call))
    .filter((operation) => !(slow && costly.includes(operation)))
    .map((operation) => {
      const once = slow && operation === 'keygen';
      const task: Task = {
        run: async (count) => (once ? runner.firstKey : runner.time(operation, count)),
        mean: operation.startsWith('sign'),
        weight: weight ?? weightOf(contender, operation),
        least: leastOf(operation),
      };
      return { subject, operation, runner, task };
    });
}

export async function timeContenders(
  contenders: Contender[],
  stopwatch: Stopwatch,
  onStep: (step: string) => void,
): Promise<SetRecord['timings']> {
  const timings: SetRecord['timings'] = {};
  const runners = new Set<Runner>();
  let jobs: Job[] = [];

  function take(wanted: (job: Job) => boolean): Job[] {
    const taken = jobs.filter(wanted);
    jobs = jobs.filter((job) => !wanted(job));
    return taken;
  }

  async function time(step: string, group: Job[]): Promise<void> {
    if (group.length === 0) return;
    onStep(step);
    const results = await stopwatch.time(group.map(({ task }) => task));
    group.forEach(({ subject, operation }, i) => {
      timings[subject] = { ...timings[subject], [operation]: results[i] };
    });
  }

  try {
    for (const contender of contenders) {
      onStep(contender.subject);
      const runner = await contender.open();
      if (!runner) continue;
      runners.add(runner);
      // Twice the limit, so that loading is a small part of a first key that stands as the sample.
      const slow = runner.firstKey.milliseconds >= 2 * stopwatch.plan.slowMilliseconds;
      jobs.push(...jobsOf(contender, runner, slow));
    }
    const huge = take(({ operation }) => operation === GIGABYTE);
    const bulk = take(({ operation }) => operation === 'verifyBulk');
    // On a virtual machine, a core that has idled can be slow for longer than a round lasts.
    const pooled = take(({ subject, operation }) => onBothCores(subject, operation));
    // A native process holds one key, so all that replaces it comes after all that uses it.
    const making = take(
      ({ operation }) => /^keygen|Bytes/.test(operation) || operation in FROM_FILES,
    );
    await time('key objects', jobs);
    await time('keygen and bytes', making);
    await time('both cores', pooled);
    await time('bulk verification', bulk);
    for (const job of huge) {
      await time(`1 GB, ${job.subject}`, [job]);
      runners.delete(job.runner);
      await job.runner.end(); // gives the gigabyte back
    }
    return timings;
  } finally {
    for (const runner of runners) await runner.end();
  }
}
