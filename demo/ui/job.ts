import { type Task, untilAborted } from '../worker/task.ts';
import { explain } from './failure.ts';
import { formatBytes } from './format.ts';
import { JobPanel, type JobState } from './job-panel.ts';

/** The page asks before it takes more memory than this. */
export const FREE_MEMORY = 100e6;

/** A task, with the ways in which work can hold itself up. Its signal fires however it ends. */
export interface Work extends Task {
  /** True at once for a modest amount of memory, and otherwise if the visitor agrees. */
  mayTake(what: string, bytes: number): Promise<boolean>;
  /** The same, but a no ends the work. */
  take(what: string, bytes: number): Promise<void>;
  waitFor<Result>(what: string, promise: Promise<Result>): Promise<Result>;
}

type Stop = 'cancelled' | 'declined' | 'interrupted' | 'failed';

/** Tidies up after work that neither finished nor was replaced. May say where that leaves things. */
export type OnStop = (how: Stop) => unknown;

interface Run {
  label: string;
  controller: AbortController;
  onStop?: OnStop;
  /** Is there while the work waits for the visitor's answer. */
  answer?: (agreed: boolean) => void;
}

/** Runs one piece of work at a time. If that stops short, it says why and offers to try again. */
export class Job {
  readonly #panel: JobPanel;
  #run: Run | undefined;
  #again = () => {};

  constructor(host: HTMLElement) {
    const goOn = () => (this.#run ? this.#run.answer?.(true) : this.#again());
    this.#panel = new JobPanel(host, goOn, () => this.backOut());
  }

  get busy(): boolean {
    return Boolean(this.#run);
  }

  /** Replaces the work under way. "Try again" calls `work` again, so it must set itself up. */
  async run(label: string, work: (task: Work) => Promise<void>, onStop?: OnStop): Promise<void> {
    this.#run?.controller.abort();
    const run = { label, controller: new AbortController(), onStop };
    this.#run = run;
    this.#again = () => this.run(label, work, onStop);
    this.#panel.start(label);
    try {
      await work(this.#taskOf(run));
      if (this.#run === run) this.reset();
    } catch (error) {
      const { words, final } = explain(error);
      if (this.#run === run) this.#stop(run, 'failed', final ? 'refused' : 'failed', words);
    }
  }

  /** Ends the work without a word, and takes down any notice. */
  reset(): void {
    this.#run?.controller.abort();
    this.#run = undefined;
    this.#panel.show('idle');
  }

  /** Declines, cancels or dismisses, whichever is on offer. */
  backOut(): void {
    const run = this.#run;
    if (!run) this.reset();
    else if (run.answer) run.answer(false);
    else this.#stop(run, 'cancelled', 'stopped', `${run.label} was cancelled.`);
  }

  /** For input that never became work. It takes the place of whatever is under way. */
  refuse(error: unknown): void {
    this.interrupt('');
    this.#panel.show('refused', explain(error).words);
  }

  interrupt(because: string): void {
    const run = this.#run;
    if (run) this.#stop(run, 'interrupted', 'stopped', `${run.label} stopped, because ${because}.`);
    else this.reset();
  }

  #stop({ controller, onStop }: Run, how: Stop, state: JobState, words: string): void {
    controller.abort();
    this.#run = undefined;
    const more = onStop?.(how);
    // Unless that has started other work.
    if (!this.#run) this.#panel.show(state, typeof more === 'string' ? `${words} ${more}` : words);
  }

  #taskOf(run: Run): Work {
    const { signal } = run.controller;
    const panel = this.#panel;

    async function mayTake(what: string, bytes: number): Promise<boolean> {
      signal.throwIfAborted();
      if (bytes <= FREE_MEMORY) return true;
      const amount = formatBytes(Number(bytes.toPrecision(2)));
      panel.show(
        'asking',
        `${what} can take about ${amount} of memory. On a phone or a busy machine, that can close the tab.`,
      );
      const answered = new Promise<boolean>((resolve) => {
        run.answer = resolve;
      });
      const agreed = await untilAborted(signal, answered);
      run.answer = undefined;
      panel.show('running');
      return agreed;
    }

    return {
      signal,
      mayTake,
      onProgress: (progress) => signal.aborted || panel.progress(progress),
      take: async (what, bytes) => {
        if (await mayTake(what, bytes)) return;
        this.#stop(run, 'declined', 'stopped', `${run.label} was called off.`);
        signal.throwIfAborted();
      },
      async waitFor(what, promise) {
        signal.throwIfAborted();
        panel.detail(`waiting for ${what}`);
        const result = await untilAborted(signal, promise);
        panel.detail('');
        return result;
      },
    };
  }
}
