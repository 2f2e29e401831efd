// What a job shows: its progress, a question, or how it ended.
import type { Progress } from 'lattice-signatures';
import { element } from './dom.ts';
import { formatBytes, formatCount } from './format.ts';

/** The words on the buttons that go on and that back out, in each state. */
const BUTTONS = {
  idle: ['', ''],
  running: ['', 'Cancel'],
  asking: ['Go ahead', 'Not now'],
  stopped: ['Try again', 'Dismiss'],
  failed: ['Try again', 'Dismiss'],
  refused: ['', 'Dismiss'],
};
export type JobState = keyof typeof BUTTONS;

const CONSTANT_VERBS = {
  fetched: 'fetching',
  cached: 'reading from the cache',
  package: 'reading',
  derived: 'deriving',
};

function detailOf({ phase, source, loaded, total }: Progress): string {
  if (phase === 'key' || !total) return '';
  if (phase === 'presigning') return `${formatCount(loaded)} of ${formatCount(total)} in store`;
  const amount = `${formatBytes(loaded)} of ${formatBytes(total)}`;
  return source ? `${CONSTANT_VERBS[source]} its matrix, ${amount}` : amount;
}

export class JobPanel {
  readonly #host: HTMLElement;
  readonly #label = element('span', { className: 'job-label' });
  readonly #detail = element('span', { className: 'job-detail' });
  readonly #bar = element('progress');
  readonly #notice = element('p', { className: 'job-notice', role: 'alert' });
  readonly #goOn = element('button', { type: 'button', className: 'go-on primary' });
  readonly #backOut = element('button', { type: 'button', className: 'back-out' });
  /** Gets the focus back when the panel closes. */
  #cameFrom: HTMLElement | null = null;

  constructor(host: HTMLElement, goOn: () => void, backOut: () => void) {
    this.#host = host;
    host.classList.add('job');
    const words = element('p', { className: 'job-words' }, this.#label, this.#detail);
    host.append(
      element('div', { className: 'job-state' }, words, this.#bar, this.#notice),
      element('div', { className: 'buttons' }, this.#goOn, this.#backOut),
    );
    this.#goOn.addEventListener('click', goOn);
    this.#backOut.addEventListener('click', backOut);
    host.addEventListener('focusin', ({ relatedTarget }) => {
      const from = relatedTarget as HTMLElement | null;
      if (!host.contains(from)) this.#cameFrom = from;
    });
    this.show('idle');
  }

  start(label: string): void {
    this.#label.textContent = this.#bar.ariaLabel = label;
    this.detail('');
    this.#bar.removeAttribute('value');
    this.show('running');
  }

  detail(words: string): void {
    this.#detail.textContent = words;
  }

  progress(progress: Progress): void {
    this.detail(detailOf(progress));
    if (progress.total) this.#bar.value = progress.loaded / progress.total;
  }

  show(state: JobState, notice = ''): void {
    const focused = document.activeElement;
    this.#host.dataset.state = state;
    this.#notice.textContent = notice;
    [this.#goOn.textContent, this.#backOut.textContent] = BUTTONS[state];
    if (state === 'asking') {
      // A picker keeps the focus, so that its arrow keys can pass a set that asks.
      if (!(focused instanceof HTMLSelectElement)) this.#backOut.focus();
    } else if (this.#host.contains(focused)) {
      const first = this.#host.closest('section')?.querySelector<HTMLElement>('select, button');
      const next = state === 'idle' ? (this.#cameFrom ?? first) : this.#backOut;
      next?.focus({ preventScroll: true });
    }
  }
}
