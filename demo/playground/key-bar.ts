// What the page shows of the chosen set.
import {
  type AnyScheme,
  FLOOR_BITS,
  isComposite,
  isWeak,
  paperSets,
  signatureSize,
  standingOf,
  strengthOf,
} from '../catalog.ts';
import { choices, makeKeyPair, onSet, turnToMeasure } from '../session.ts';
import { badge } from '../ui/badge.ts';
import { byId, write } from '../ui/dom.ts';
import { formatBytes, formatTime } from '../ui/format.ts';
import { Job } from '../ui/job.ts';
import { pause } from '../worker/task.ts';

function showFacts(scheme: AnyScheme): void {
  const { name, sizes } = scheme;
  const { bits, capped } = strengthOf(scheme);
  byId('playground').dataset.set = name;
  byId('standing').replaceChildren(badge(scheme));
  const proviso = isComposite(scheme) ? ', ML-DSA' : capped ? ', capped' : '';
  write('strength-label', `Strength${proviso}`);
  write('strength', `${bits} bits`);
  write('key-size', formatBytes(sizes.publicKey));
  write('signature-size', signatureSize(scheme));

  const { kind } = standingOf(scheme);
  const weakness =
    kind === 'broken'
      ? 'broken: one computer can forge its signatures'
      : `under this package’s floor of ${FLOOR_BITS}`;
  const warning = byId('study-warning');
  warning.hidden = !isWeak(scheme);
  warning.className = `warning ${kind}`;
  warning.textContent = `${name} is here to reproduce its paper. At ${bits} bits it is ${weakness}, so protect nothing with it.`;
}

function showCode(scheme: AnyScheme): void {
  const composite = isComposite(scheme);
  const entry = composite ? 'composite' : paperSets.includes(scheme) ? 'paper' : '';
  const list = entry ? `${entry}Schemes` : 'schemes';
  write('code-import', list);
  write('code-path', `'lattice-signatures${entry && `/${entry}`}'`);
  write('code-list', list);
  write('code-set', `'${scheme.name}'`);
  for (const part of document.querySelectorAll<HTMLElement>('.code .async')) {
    part.hidden = !composite;
  }
}

function startTiming(): void {
  const job = new Job(byId('timing-job'));
  const blank = (mark: string) => {
    write('sign-time', mark);
    write('verify-time', mark);
  };
  choices.listen((choice) => {
    job.reset();
    blank(choice.status === 'missing' ? '–' : '…');
    if (choice.status !== 'ready') return;
    job.run(
      'Timing this key',
      async (task) => {
        // Not while the page is busy drawing the first signature and its charts.
        await pause(600);
        await turnToMeasure(task);
        const timings = await choice.thread.call(task, (api) => api.timeKeyPair(task));
        for (const { operation, milliseconds } of timings) {
          write(`${operation}-time`, formatTime(milliseconds));
        }
      },
      () => blank('–'),
    );
  });
}

export function startKeyBar(): void {
  byId('new-key').addEventListener('click', () => {
    byId('new-key').after(byId('key-job'));
    makeKeyPair();
  });
  onSet(showFacts);
  onSet(showCode);
  startTiming();
}
