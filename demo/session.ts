// The one owner of the chosen set, of its key pair, and of whose turn it is to measure.
import { mlDsa65 } from 'lattice-signatures';
import { type AnyScheme, keyPairMemory } from './catalog.ts';
import { Channel } from './ui/channel.ts';
import { byId } from './ui/dom.ts';
import { Job, type OnStop, type Work } from './ui/job.ts';
import { Thread } from './worker/thread.ts';

export const DEFAULT_SET: AnyScheme = mlDsa65;

/** A key pair lives in a worker of its own. Ending the worker gives all its memory back. */
export interface Session {
  status: 'ready';
  scheme: AnyScheme;
  thread: Thread;
}

/** The chosen set, with its key pair or with none: never with another set's. */
export type Choice = Session | { status: 'coming' | 'missing'; scheme: AnyScheme };

export const choices = new Channel<Choice>();

export const chosenSet = () => choices.latest?.scheme ?? DEFAULT_SET;

export function onSet(listener: (scheme: AnyScheme) => void): void {
  choices.listen(({ scheme }, before) => scheme !== before?.scheme && listener(scheme));
}

const job = new Job(byId('key-job'));
addEventListener('keydown', ({ key }) => key === 'Escape' && job.backOut());

/** The last key pair that was made. The page returns to it if the next comes to nothing. */
let held: Session | undefined;

export function makeKeyPair(scheme = chosenSet()): void {
  async function make(task: Work): Promise<void> {
    choices.send({ status: 'coming', scheme });
    await task.take(`A ${scheme.name} key pair`, keyPairMemory(scheme));
    const thread = new Thread();
    try {
      await thread.call(task, (api) => api.generate(scheme.name, task));
    } catch (error) {
      thread.end();
      throw error;
    }
    held?.thread.end();
    held = { status: 'ready', scheme, thread };
    choices.send(held);
  }
  job.run(`Making the ${scheme.name} key pair`, make, (how) => {
    // Only a link can name a large set before there is any key pair.
    if (!held && how === 'declined') return makeKeyPair(DEFAULT_SET);
    choices.send(held ?? { status: 'missing', scheme });
    return held && `You still have your ${held.scheme.name} key pair.`;
  });
}

export function chooseSet(scheme: AnyScheme): void {
  if (scheme === choices.latest?.scheme && choices.latest.status !== 'missing') return;
  if (scheme === held?.scheme) {
    job.reset();
    choices.send(held);
  } else makeKeyPair(scheme);
}

/** The chosen set's key pair, once there is one. */
export async function sessionFor(task: Work): Promise<Session> {
  if (choices.latest?.status === 'missing') makeKeyPair();
  while (choices.latest?.status === 'coming') await task.waitFor('the key pair', choices.next());
  if (choices.latest?.status !== 'ready') throw new Error('This needs a key pair.');
  return choices.latest;
}

/** For work with the chosen set. It waits for that set's key pair, and does not outlive it. */
export class KeyJob extends Job {
  constructor(host: HTMLElement) {
    super(host);
    choices.listen(({ scheme, status }, before) => {
      if (scheme !== before?.scheme) this.interrupt('the set changed');
      else if (status === 'missing') this.interrupt('there is no key pair');
      else if (before.status === 'ready') this.interrupt('the key pair changed');
    });
  }

  withKey(label: string, work: (session: Session, task: Work) => Promise<void>, onStop?: OnStop) {
    this.run(label, async (task) => work(await sessionFor(task), task), onStop);
  }
}

let measured: Promise<unknown> = Promise.resolve();

/** Two measurements at once would slow each other. The turn lasts until the task ends. */
export async function turnToMeasure(task: Work): Promise<void> {
  task.signal.throwIfAborted();
  const earlier = measured;
  const ended = new Promise((resolve) => task.signal.addEventListener('abort', resolve));
  measured = earlier.then(() => ended);
  await task.waitFor('another measurement to end', earlier);
}
