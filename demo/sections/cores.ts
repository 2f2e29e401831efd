// One thread against lattice-signatures/pool.
import { isComposite, keyPairMemory, latticeHalfOf } from '../catalog.ts';
import { limitSection } from '../pickers.ts';
import { KeyJob, onSet, turnToMeasure } from '../session.ts';
import { byId, tableRow, write } from '../ui/dom.ts';
import { formatCount, formatNumber } from '../ui/format.ts';
import { meter } from '../ui/meter.ts';
import type { Race, Rates } from '../worker/cores.ts';
import { inNewThread } from '../worker/thread.ts';

function show(set: string, { workers, batchSize, alone, pooled }: Race): void {
  const row = (label: string, rates: Rates, kind: string) => {
    const cell = (name: keyof Rates) =>
      meter(formatNumber(rates[name]), rates[name] / Math.max(alone[name], pooled[name]), kind);
    return tableRow(label, cell('sign'), cell('verify'));
  };
  byId('cores-rows').replaceChildren(
    row('One thread', alone, 'quiet'),
    row(`Pool of ${workers}`, pooled, ''),
  );
  const gain = (name: keyof Rates) => `${(pooled[name] / alone[name]).toFixed(1)}×`;
  write(
    'cores-summary',
    `${set}: the pool signed at ${gain('sign')} and verified at ${gain('verify')} the speed of one thread, in the best of several rounds of ${formatCount(batchSize)} messages. Every signature verified.`,
  );
}

export function startCores(): void {
  const job = new KeyJob(byId('cores-job'));
  const workers = navigator.hardwareConcurrency;
  write('cores-run', workers > 1 ? `Race 1 core against ${workers}` : 'Race on this one core');
  limitSection('cores', [job], (scheme) => {
    if (!isComposite(scheme)) return undefined;
    const why = 'The pool takes no composite keys: their classical half lives in crypto.subtle.';
    return { why, instead: latticeHalfOf(scheme) };
  });
  onSet(() => {
    write('cores-rows', '');
    write('cores-summary', '');
  });
  byId('cores-run').addEventListener('click', () =>
    job.withKey('The race', async ({ scheme }, task) => {
      const { name } = scheme;
      const memory = (workers + 1) * keyPairMemory(scheme);
      await task.take(`A copy of a ${name} key for each core`, memory);
      await turnToMeasure(task);
      show(name, await inNewThread(task, (api) => api.raceCores(name, workers, task)));
    }),
  );
}
