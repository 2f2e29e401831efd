// lattice-signatures/presign against plain signing, with the page's key.
import { glp1024 } from 'lattice-signatures';
import type { AnyScheme } from '../catalog.ts';
import { limitSection, type Obstacle } from '../pickers.ts';
import { KeyJob, onSet, turnToMeasure } from '../session.ts';
import { byId, tableRow, write } from '../ui/dom.ts';
import { formatTime } from '../ui/format.ts';
import { meter } from '../ui/meter.ts';
import type { Waits } from '../worker/presign.ts';

function obstacleOf(scheme: AnyScheme): Obstacle | undefined {
  if (scheme.features.presign) return undefined;
  return {
    why: `${scheme.name} cannot presign: the costly part of its signing needs the message.`,
    instead: glp1024,
  };
}

function show(set: string, { capacity, plain, presigned, inAll }: Waits): void {
  const longest = Math.max(plain, presigned, inAll);
  const row = (label: string, time: number, kind: string) =>
    tableRow(label, meter(formatTime(time), time / longest, kind));
  byId('presign-rows').replaceChildren(
    row('Without a store', plain, 'quiet'),
    row('From a full store', presigned, ''),
    row('With the refilling', inAll, 'quiet'),
  );
  write(
    'presign-summary',
    `${set}: with a store for about ${capacity} signatures, signing was ${(plain / presigned).toFixed(1)}× as fast. The work is not saved, only done before the message comes.`,
  );
}

export function startPresign(): void {
  const job = new KeyJob(byId('presign-job'));
  limitSection('presign', job, obstacleOf);
  onSet(() => {
    write('presign-rows', '');
    write('presign-summary', '');
  });
  byId('presign-run').addEventListener('click', () =>
    job.withKey('Filling a store and signing', async ({ scheme, thread }, task) => {
      await turnToMeasure(task);
      show(scheme.name, await thread.call(task, (api) => api.timePresigner(task)));
    }),
  );
}
