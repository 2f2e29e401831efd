// Rejection sampling at work, on signatures by the page's key.
import { isComposite, latticeHalfOf } from '../catalog.ts';
import { Chart } from '../charts/chart.ts';
import { limitSection } from '../pickers.ts';
import { choices, KeyJob } from '../session.ts';
import { byId, element, write } from '../ui/dom.ts';
import { formatCount, formatNumber } from '../ui/format.ts';
import type { Sample } from '../worker/sampling.ts';

/** Few enough that the noise shows, and is then seen to fade. */
const FIRST_COUNT = 100;
const FIRST_MILLISECONDS = 400;
const MORE_COUNT = 1000;
const RECENT_COUNT = 24;

/** One column for each signature: a ring for each rejected attempt, and a point for the last. */
function attemptMarks(attempts: number): HTMLElement {
  const marks = Array.from({ length: attempts }, () => element('i'));
  return element('span', { title: `${attempts}` }, ...marks);
}

function describe({ attempts, coefficients, distribution }: Sample): void {
  const mean = attempts.reduce((sum, count) => sum + count) / attempts.length;
  const most = attempts.reduce((a, b) => Math.max(a, b));
  const recent = attempts.slice(-RECENT_COUNT);
  byId('recent').replaceChildren(...recent.map(attemptMarks));
  byId('recent').ariaLabel = `Attempts of the latest signatures: ${recent.join(', ')}`;
  write(
    'attempts-summary',
    `${formatCount(attempts.length)} signatures took ${mean.toFixed(2)} attempts on average, and at most ${most}.`,
  );
  const law =
    distribution.kind === 'uniform'
      ? `uniform between ±${formatCount(distribution.bound)}`
      : `Gaussian, with a standard deviation of about ${formatNumber(distribution.sigma)}`;
  write(
    'coefficients-summary',
    `${formatCount(coefficients)} coefficients. They should be ${law}.`,
  );
}

export function startSampling(): void {
  const job = new KeyJob(byId('sampling-job'));
  const attemptsChart = new Chart(byId('attempts-chart'));
  const coefficientsChart = new Chart(byId('coefficients-chart'));
  /** Work that was cancelled adds nothing to it. */
  let shown: Sample | undefined;

  function gather(count: number, milliseconds: number): void {
    job.withKey(`Signing ${formatCount(count)} messages`, async ({ thread }, task) => {
      const { attemptsPlot, coefficientsPlot } = await import('../charts/sampling.ts');
      const sample = await thread.call(task, (api) => api.sample(shown, count, milliseconds, task));
      shown = sample;
      describe(sample);
      attemptsChart.show((width) => attemptsPlot(sample, width));
      coefficientsChart.show((width) => coefficientsPlot(sample, width));
    });
  }

  limitSection('sampling', [job], (scheme) => {
    if (!isComposite(scheme)) return undefined;
    const half = latticeHalfOf(scheme);
    const why = `A composite key cannot be watched as it signs. Its lattice half is ${half.name}.`;
    return { why, instead: half };
  });
  choices.listen(({ scheme, status }) => {
    // What is on show is another key's.
    shown = undefined;
    for (const id of ['recent', 'attempts-summary', 'coefficients-summary']) write(id, '');
    attemptsChart.clear();
    coefficientsChart.clear();
    // Work that is left has been waiting for this very key pair.
    if (job.busy) return;
    job.reset();
    if (status === 'ready' && !isComposite(scheme)) gather(FIRST_COUNT, FIRST_MILLISECONDS);
  });
  byId('sample-more').addEventListener('click', () => gather(MORE_COUNT, Infinity));
}
