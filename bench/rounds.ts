// Timing in short interleaved rounds, so that a machine's changing speed meets all tasks alike.
// This runs in Node and in browsers.

export interface Sample {
  milliseconds: number;
  cycles?: number;
}

export interface Task {
  /** Does the work `count` times. */
  run(count: number): Promise<Sample>;
  /** Report the mean, as signing needs: a median would hide its rejected attempts. */
  mean?: boolean;
  /** Makes the task's warm-up and rounds this many times as long. */
  weight?: number;
  /** A round does no fewer than this. */
  least?: number;
}

export interface Plan {
  rounds: number;
  /** So many more may be run, to take the places of those that the machine disturbed. */
  spareRounds?: number;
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
const mean = (values: readonly number[]) => values.reduce((a, b) => a + b) / values.length;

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
  /** By round. */
  samples: Map<number, Sample>;
}

/** Warms a task up, and finds how many calls fill a round and how many rounds it can afford. */
async function calibrate(task: Task, plan: Plan): Promise<Series> {
  const { least = 1, weight = 1 } = task;
  const length = plan.roundMilliseconds * weight;
  let count = least;
  let sample = await task.run(count);
  if (sample.milliseconds >= plan.slowMilliseconds * least) {
    return { task, count, rounds: 0, samples: new Map([[0, sample]]) };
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
  return {
    task,
    count,
    rounds: Math.min(plan.rounds, Math.max(3, affordable)),
    samples: new Map(),
  };
}

/** A round is quiet if most tasks took at most this many times their least. */
const QUIET = 1.08;

/**
 * How much each round was disturbed. The tasks judge that together, so one among many cannot pick its own samples.
 * Those that report a mean vary too much to tell.
 */
function noiseOf(all: Series[], rounds: number): number[] {
  const slowness = Array.from({ length: rounds }, (): number[] => []);
  for (const { samples } of all.filter((series) => !series.task.mean && series.rounds > 0)) {
    const least = Math.min(...[...samples.values()].map((sample) => sample.milliseconds));
    for (const [round, { milliseconds }] of samples) slowness[round].push(milliseconds / least);
  }
  return slowness.map((ratios) => median(ratios) || 1);
}

/** From the quietest of its rounds. */
function summarise({ task, count, rounds, samples: taken }: Series, noise: number[]): Result {
  const samples = [...taken]
    .sort(([a], [b]) => noise[a] - noise[b])
    .slice(0, Math.max(rounds, 1))
    .map(([, sample]) => sample);
  const centre = task.mean ? mean : median;
  const times = samples.map((sample) => sample.milliseconds);
  const range = quantile(times, 0.75) - quantile(times, 0.25);
  return {
    seconds: centre(times) / count / 1000,
    spread: times.length >= 4 ? range / 2 / median(times) : undefined,
    cycles: centre(samples.map((sample) => sample.cycles ?? 0)) / count || undefined,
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
  let noise: number[] = [];
  for (let round = 0; round < plan.rounds + (plan.spareRounds ?? 0); round++) {
    for (const { task, count, rounds, samples } of all) {
      // A task that has fewer rounds has them spread evenly.
      const due = samples.size < ((round + 1) * rounds) / plan.rounds;
      if (due) samples.set(round, await task.run(count));
    }
    await onProgress?.(Math.min(1, (round + 1) / plan.rounds));
    noise = noiseOf(all, round + 1);
    if (noise.filter((ratio) => ratio <= QUIET).length >= plan.rounds) break;
  }
  return all.map((series) => summarise(series, noise));
}
