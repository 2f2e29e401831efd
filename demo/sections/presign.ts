// lattice-signatures/presign with the page's key: a store to fill and sign from, and its timing.
import { glp1024 } from 'lattice-signatures';
import type { AnyScheme } from '../catalog.ts';
import { limitSection, type Obstacle } from '../pickers.ts';
import { type Choice, choices, KeyJob, type Session, turnToMeasure } from '../session.ts';
import { byId, element, tableRow, write } from '../ui/dom.ts';
import { formatTime } from '../ui/format.ts';
import { meter } from '../ui/meter.ts';
import type { Drawn, Waits } from '../worker/presign.ts';

/** Few enough for a visitor to use up. */
const CAPACITY = 12;

function obstacleOf(scheme: AnyScheme): Obstacle | undefined {
  if (scheme.features.presign) return undefined;
  return {
    why: `${scheme.name} cannot presign: the costly part of its signing needs the message.`,
    instead: glp1024,
  };
}

/** What the page knows of a key pair's store. */
interface Store {
  ready: number;
  latest: Drawn[];
}

/** They outlast a change of set that comes to nothing, as their key pairs do. */
const stores = new WeakMap<Choice, Store>();

function lineOf({ message, before, after }: Drawn): HTMLElement {
  const count = after < before ? `fell from ${before} to ${after}` : `still holds about ${after}`;
  const how =
    before > 0 ? `from the store, which ${count}` : 'in the ordinary way, as the store has run out';
  return element('li', {}, `“${message}” was signed ${how}. It verifies.`);
}

function showStore(store: Store | undefined): void {
  const { ready = 0, latest = [] } = store ?? {};
  byId('store').replaceChildren(meter(`${ready} of ${CAPACITY}`, ready / CAPACITY));
  byId('store-log').replaceChildren(...latest.map(lineOf));
  byId<HTMLButtonElement>('store-sign').disabled = !store;
}

function keep(session: Session, store: Store): void {
  stores.set(session, store);
  showStore(store);
}

function showWaits(set: string, { plain, fromStore, filling }: Waits): void {
  const longest = Math.max(plain, fromStore + filling);
  const row = (label: string, time: number, kind: string) =>
    tableRow(label, meter(formatTime(time), time / longest, kind));
  byId('presign-rows').replaceChildren(
    row('Without a store', plain, 'quiet'),
    row('From a store', fromStore, ''),
    row('With the refilling', fromStore + filling, 'quiet'),
  );
  write(
    'presign-summary',
    `${set}: signing from a store was ${(plain / fromStore).toFixed(1)}× as fast. The work is not saved, only done before the message comes: if the last row is under the first, that is noise.`,
  );
}

export function startPresign(): void {
  const job = new KeyJob(byId('presign-job'));
  const timing = new KeyJob(byId('presign-timing-job'));
  limitSection('presign', [job, timing], obstacleOf);

  choices.listen((choice) => {
    showStore(stores.get(choice));
    write('presign-rows', '');
    write('presign-summary', '');
  });

  byId('store-fill').addEventListener('click', () =>
    job.withKey('Filling the store', async (session, task) => {
      const ready = await session.thread.call(task, (api) => api.fillStore(CAPACITY, task));
      keep(session, { latest: [], ...stores.get(session), ready });
    }),
  );

  byId('store-sign').addEventListener('click', () =>
    job.withKey('Signing', async (session, task) => {
      const latest = await session.thread.call(task, (api) => api.signFromStore());
      keep(session, { ready: latest[0].after, latest });
    }),
  );

  byId('presign-run').addEventListener('click', () =>
    timing.withKey('Timing a store', async ({ scheme, thread }, task) => {
      await turnToMeasure(task);
      showWaits(scheme.name, await thread.call(task, (api) => api.timePresigner(task)));
    }),
  );
}
