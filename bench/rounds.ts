// Timing in short interleaved rounds, so that a machine's changing speed meets all tasks alike.
// This runs in Node and in browsers.

export interface Sample {
  milliseconds: number;
  cycles?: number;
}

export interface Task {
  /** Does the work `count` times. */
  run(count: number): Promise<Sample>;
  /** Makes the task's warm-up and rounds this many times as long. */
  weight?: number;
  /** A round does no fewer than this. */
  least?: number;
}

export interface Plan {
  rounds: number;
  roundMilliseconds: number;
  /** Untimed work first, while the engine optimises. */
  warmUpMilliseconds: number;
  /** A call that takes this long is timed once, with no warm-up. */
  slowMilliseconds: number;
}

/** For one call. */
export interface Result {
  seconds: number;
  spread?: number;
  cycles?: number;
}

export function quantile(values: readonly number[], fraction: number): number {
  const sorted = [...values].sort((a, b) => a - b);
  const at = fraction * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(at)], sorted[Math.ceil(at)]];
  return below + (above - below) * (at % 1);
}

export const median = (values: readonly number[]) => quantile(values, 0.5);

/** A task's `run`, from one call. A call that gives a promise is awaited before the next. */
export function looped(call: () => unknown): Task['run'] {
  return async (count) => {
    const start = performance.now();
    for (let i = 0; i < count; i++) {
      const result = call();
      if (result instanceof Promise) await result;
    }
    return { milliseconds: performance.now() - start };
  };
}

/** What a `run` is timed by: the wall clock, as it is, or another. */
export const onWall = (run: Task['run']) => run;

interface Series {
  task: Task;
  count: number;
  rounds: number;
  samples: Sample[];
}

/** Warms a task up, and finds how many calls fill a round and how many rounds it can afford. */
async function calibrate(task: Task, plan: Plan): Promise<Series> {
  const { least = 1, weight = 1 } = task;
  const length = plan.roundMilliseconds * weight;
  let count = least;
  let sample = await task.run(count);
  if (sample.milliseconds >= plan.slowMilliseconds * least) {
    return { task, count, rounds: 0, samples: [sample] };
  }
  let spent = 0;
  let each: number;
  do {
    sample = await task.run(count);
    spent += sample.milliseconds;
    each = sample.milliseconds / count;
    // A coarse clock can read zero, so the count grows by steps.
    count = Math.max(least, Math.min(4 * count, Math.round(length / each)));
  } while (spent < plan.warmUpMilliseconds * weight);
  const affordable = Math.round((plan.rounds * length) / (count * each));
  const rounds = Math.min(plan.rounds, Math.max(Math.ceil(plan.rounds / 3), affordable));
  return { task, count, rounds, samples: [] };
}

function summarise({ count, samples }: Series): Result {
  const times = samples.map((sample) => sample.milliseconds);
  const range = quantile(times, 0.75) - quantile(times, 0.25);
  return {
    seconds: median(times) / count / 1000,
    spread: times.length >= 4 ? range / 2 / median(times) : undefined,
    cycles: median(samples.map((sample) => sample.cycles ?? 0)) / count || undefined,
  };
}

/** One result for each task. `onProgress` gets the fraction done, and may throw to stop. */
export async function interleave(
  tasks: readonly Task[],
  plan: Plan,
  onProgress?: (fraction: number) => unknown,
): Promise<Result[]> {
  const all: Series[] = [];
  for (const task of tasks) all.push(await calibrate(task, plan));
  for (let round = 1; round <= plan.rounds; round++) {
    for (const { task, count, rounds, samples } of all) {
      // A task that has fewer rounds has them spread evenly.
      if (samples.length < (round * rounds) / plan.rounds) samples.push(await task.run(count));
    }
    await onProgress?.(round / plan.rounds);
  }
  return all.map(summarise);
}
