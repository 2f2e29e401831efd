// Bai–Galbraith's matrix: a log of its arrivals, and buttons that cause them.
import { chosenSet, onSet } from '../session.ts';
import { byId, element, tableRow, write } from '../ui/dom.ts';
import { BadInput } from '../ui/failure.ts';
import { formatBytes, formatTime } from '../ui/format.ts';
import { Job } from '../ui/job.ts';
import { meter } from '../ui/meter.ts';
import type { Arrival } from '../worker/constant.ts';
import { arrivals, inNewThread } from '../worker/thread.ts';

/** The package's own cache in Cache Storage. */
const CACHE_NAME = 'lattice-signatures';
const LOG_LENGTH = 8;

/** The sets that this section is about. The first stands in for any other. */
const SETS = ['BG-912', 'BG-532'];

const setToLoad = () => SETS.find((name) => name === chosenSet().name) ?? SETS[0];

function showLog(log: Arrival[]): void {
  const longest = Math.max(...log.map(({ milliseconds }) => milliseconds));
  const rows = log.map(({ set, source, bytes, milliseconds }) => {
    const failed = source === 'failed';
    return tableRow(
      element('span', { className: `badge ${source}` }, failed ? 'fetch failed' : source),
      set,
      failed ? '–' : formatBytes(bytes),
      meter(formatTime(milliseconds), milliseconds / longest, failed ? 'quiet' : ''),
    );
  });
  byId('constant-rows').replaceChildren(...rows);
  const fellBack = log.at(-2)?.source === 'failed' && log.at(-1)?.source === 'derived';
  write('constant-note', fellBack ? 'No sound copy came in time, so the matrix was derived.' : '');
}

export function startConstant(): void {
  const job = new Job(byId('constant-job'));
  let log: Arrival[] = [];
  arrivals.listen((arrival) => {
    log = [...log, arrival].slice(-LOG_LENGTH);
    showLog(log);
  });
  onSet(() => write('constant-load', `Load ${setToLoad()}’s matrix`));

  // A new worker has no matrix in memory, like a page that has just been opened.
  function load(how: 'fetch' | 'derive'): void {
    const set = setToLoad();
    job.run(`Making the ${set} key`, (task) =>
      inNewThread(task, (api) => api.loadConstant(set, how, task)),
    );
  }
  byId('constant-load').addEventListener('click', () => load('fetch'));
  byId('constant-derive').addEventListener('click', () => load('derive'));
  byId('constant-clear').addEventListener('click', () =>
    job.run('Clearing the cache', async () => {
      if (!isSecureContext) throw new BadInput('A page on plain HTTP has no cache to clear.');
      const cleared = await caches.delete(CACHE_NAME);
      write('constant-note', cleared ? 'Cleared. The next load fetches.' : 'The cache is empty.');
    }),
  );
}
