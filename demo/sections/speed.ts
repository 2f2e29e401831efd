// The benchmark in the page, beside the recorded one.
import { median } from '../../bench/rounds.ts';
import { type AnyScheme, keyPairMemory, nistSets, researchSets } from '../catalog.ts';
import { SpeedPanel } from '../charts/speed-panel.ts';
import { chosenSet, onSet, sessionFor, turnToMeasure } from '../session.ts';
import { ED25519, type Operation, operations, type Timing } from '../timings.ts';
import { byId } from '../ui/dom.ts';
import { FREE_MEMORY, Job, type Work } from '../ui/job.ts';
import { reportShare } from '../worker/task.ts';
import { inNewThread } from '../worker/thread.ts';

/** Each build has a key pair to sign with, and makes another to time that. */
const KEY_PAIRS_AT_ONCE = 4;

const memoryToTime = (scheme: AnyScheme) => KEY_PAIRS_AT_ONCE * keyPairMemory(scheme);

const MAIN_SETS = [...nistSets, ...researchSets];

/** Sets with the same keys differ only in how a signature is padded, and so are equally fast. */
const firstWithKeysOf = ({ sizes, security }: AnyScheme) =>
  MAIN_SETS.find(
    (other) =>
      other.sizes.publicKey === sizes.publicKey && other.security.standard === security.standard,
  );

/** Any other set is timed when it is the chosen one. */
const USUAL_SETS = MAIN_SETS.filter(
  (scheme) => memoryToTime(scheme) <= FREE_MEMORY && firstWithKeysOf(scheme) === scheme,
);

const setsToTime = () => [...new Set([...USUAL_SETS, chosenSet()])];

/** Ed25519 is timed along with every set, and charted once. */
function withOneEd25519(timings: Timing[]): Timing[] {
  const medians = operations.flatMap((operation) => {
    const runs = timings.filter((run) => run.set === ED25519 && run.operation === operation);
    if (runs.length === 0) return [];
    return { ...runs[0], milliseconds: median(runs.map((run) => run.milliseconds)) };
  });
  return [...timings.filter(({ set }) => set !== ED25519), ...medians];
}

function captionOf(timings: Timing[]): string {
  const method = 'Short messages and key objects; the median of the rounds.';
  return timings.some(({ set }) => set === ED25519)
    ? `${method} Ed25519 is this browser’s crypto.subtle, awaited call by call.`
    : `${method} This browser offers the page no Ed25519.`;
}

export function startSpeed(): void {
  const job = new Job(byId('speed-job'));
  const panels = [
    new SpeedPanel(byId('live'), 'not timed'),
    new SpeedPanel(byId('recorded'), 'not recorded'),
  ];
  const [live, recorded] = panels;
  let operation: Operation = 'sign';

  async function draw(): Promise<void> {
    // First, since imports can end out of order, and the last to end must draw what is current.
    const [{ speedPlot }, run] = await Promise.all([
      import('../charts/speed.ts'),
      import('./recorded.ts'),
    ]);
    if (recorded.timings.length === 0) recorded.fill(run.timings, run.caption);
    const timed = live.timings.map(({ set }) => set).filter((set) => set !== ED25519);
    const rows = [...new Set([...setsToTime().map(({ name }) => name), ...timed])];
    const times = panels.flatMap((panel) =>
      panel.select(operation, rows).map((timing) => timing.milliseconds),
    );
    const extent: [number, number] = [Math.min(...times), Math.max(...times)];
    for (const panel of panels) panel.draw(operation, { rows, extent }, speedPlot);
  }

  const loading = new Job(byId('charts-job'));
  const redraw = () => draw().catch(() => loading.run('Loading the charts', draw));

  byId('operation').addEventListener('change', ({ target }) => {
    operation = (target as HTMLInputElement).value as Operation;
    redraw();
  });
  onSet(redraw);

  let asking = false;
  let lastFull: { timings: Timing[]; caption: string } | undefined;

  async function benchmark(task: Work): Promise<void> {
    asking = false;
    const { scheme } = await sessionFor(task);
    const wanted = setsToTime();
    asking = true;
    const agreed = await task.mayTake(`Timing ${scheme.name} too`, memoryToTime(scheme));
    asking = false;
    const sets = agreed ? wanted : USUAL_SETS;
    await turnToMeasure(task);
    const timings: Timing[] = [];
    for (const [done, { name }] of sets.entries()) {
      reportShare(task, done, sets.length);
      // The bar counts sets, and not the steps within one.
      const quiet = { signal: task.signal, onProgress() {} };
      timings.push(...(await inNewThread(task, (api) => api.benchmark(name, quiet))));
      const leftOut = agreed ? '' : ` ${scheme.name} was left out.`;
      const result = { timings: withOneEd25519(timings), caption: captionOf(timings) + leftOut };
      if (done + 1 === sets.length) lastFull = result;
      live.fill(result.timings, result.caption);
      await draw();
    }
  }

  function restore(): string | undefined {
    if (!lastFull) return undefined;
    live.fill(lastFull.timings, lastFull.caption);
    redraw();
    return 'The chart shows the last full run.';
  }

  const start = () => job.run('The benchmark', benchmark, restore);
  byId('speed-run').addEventListener('click', start);
  // The question named the set that was chosen before, so the run starts again with this one.
  onSet(() => asking && job.busy && start());
}
