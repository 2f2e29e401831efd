// Times a list of contenders against each other.
import { type BySubject, type Operation, type Subject, withStandIns } from './record.ts';
import { interleave, type Plan, type Task } from './rounds.ts';
import type { Runner } from './runners/workers.ts';
import type { Contender } from './subjects.ts';
import { leastOf } from './worker/work.ts';

/** `stretch` makes the rounds and the warm-up so many times as long. */
export const planFor = (quick: boolean, stretch = 1): Plan => ({
  rounds: quick ? 7 : 15,
  roundMilliseconds: stretch * (quick ? 3 : 8),
  warmUpMilliseconds: stretch * (quick ? 15 : 50),
  slowMilliseconds: stretch * 500,
});

interface Job extends Task {
  subject: Subject;
  operation: Operation;
}

function jobsOf(subject: Subject, operations: Operation[], runner: Runner, plan: Plan): Job[] {
  // Where a key takes this long, the one that opened the runner is the only sample, and no more are
  // made. It is twice the limit, so that loading is a small part of that sample.
  const { firstKey } = runner;
  const slow = firstKey && firstKey.milliseconds >= 2 * plan.slowMilliseconds;
  return operations
    .filter((operation) => runner.calls.includes(operation))
    .filter((operation) => !(slow && /^(keygen|sign)Bytes/.test(operation)))
    .map((operation) => ({
      subject,
      operation,
      run: async (count) =>
        slow && operation === 'keygen' ? firstKey : runner.time(operation, count),
      // A signature's attempts vary, and V8 takes thousands of calls to optimise a key's import.
      weight: operation === 'verifyPem' ? 4 : /^sign|Bytes$/.test(operation) ? 2 : 1,
      least: leastOf(operation),
    }));
}

/** With `calls`, only those are timed, and what stands in for them. */
export async function timeContenders(
  contenders: Contender[],
  plan: Plan,
  calls?: Operation[],
): Promise<BySubject> {
  const wanted = calls?.flatMap(withStandIns);
  const runners: Runner[] = [];
  const jobs: Job[] = [];
  try {
    for (const { subject, operations, open } of contenders) {
      const chosen = operations.filter((operation) => wanted?.includes(operation) ?? true);
      const runner = chosen.length > 0 && (await open());
      if (!runner) continue;
      runners.push(runner);
      jobs.push(...jobsOf(subject, chosen, runner, plan));
    }
    const results = await interleave(jobs, plan);
    const timings: BySubject = {};
    for (const [at, { subject, operation }] of jobs.entries()) {
      timings[subject] = { ...timings[subject], [operation]: results[at] };
    }
    return timings;
  } finally {
    for (const runner of runners) await runner.end();
  }
}
