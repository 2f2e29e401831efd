// The choice of a set, and what the page shows of the one in use.
import type { Scheme } from 'lattice-signatures';
import {
  FLOOR_BITS,
  mainSets,
  paperSets,
  setNamed,
  signatureSize,
  standingOf,
  strengthOf,
} from '../catalog.ts';
import { chooseSet, picks, type Session, sessions } from '../session.ts';
import { badge } from '../ui/badge.ts';
import { byId, element, write } from '../ui/dom.ts';
import { formatBytes, formatTime } from '../ui/format.ts';
import { Job } from '../ui/job.ts';

function optionGroup(label: string, sets: Scheme[]): HTMLOptGroupElement {
  const option = (scheme: Scheme) => {
    const warning = standingOf(scheme).kind === 'study' ? ' (study)' : '';
    return new Option(scheme.name + warning, scheme.name);
  };
  return element('optgroup', { label }, ...sets.map(option));
}

function startPicker(picker: HTMLSelectElement): void {
  picker.append(optionGroup('Full strength', mainSets), optionGroup('From the papers', paperSets));
  picker.addEventListener('change', () => chooseSet(setNamed(picker.value)));
  picks.listen(({ name }) => {
    picker.value = name;
  });
}

function showFacts({ scheme }: Session): void {
  const { name, sizes } = scheme;
  const { bits, capped } = strengthOf(scheme);
  byId('desk').dataset.set = name;
  byId('standing').replaceChildren(badge(scheme));
  write('strength-label', capped ? 'Strength, capped' : 'Strength');
  write('strength', `${bits} bits`);
  write('key-size', formatBytes(sizes.publicKey));
  write('signature-size', signatureSize(scheme));
  byId('study-warning').hidden = standingOf(scheme).kind !== 'study';
  write(
    'study-warning',
    `${name} is here to reproduce its paper. At ${bits} bits it is under this package’s floor of ${FLOOR_BITS}, so protect nothing with it.`,
  );

  const [list, path] = mainSets.includes(scheme) ? ['schemes', ''] : ['paperSchemes', '/paper'];
  write('code-import', list);
  write('code-path', `'lattice-signatures${path}'`);
  write('code-list', list);
  write('code-set', `'${name}'`);
}

function startTiming(): void {
  const job = new Job(byId('timing-job'));
  sessions.listen(({ thread }) => {
    write('sign-time', '…');
    write('verify-time', '…');
    job.run('Timing this key', async (task) => {
      // Not while the page is busy drawing the first signature and its charts.
      await new Promise((resume) => setTimeout(resume, 600));
      const timings = await thread.call(task, (api) => api.timeKeyPair());
      for (const { operation, milliseconds } of timings) {
        write(`${operation}-time`, formatTime(milliseconds));
      }
    });
  });
}

export function startKeyBar(): void {
  document.querySelectorAll<HTMLSelectElement>('select.picker').forEach(startPicker);
  byId('new-key').addEventListener('click', () => picks.latest && chooseSet(picks.latest));
  sessions.listen(showFacts);
  startTiming();

  picks.listen((scheme) => {
    // The facts of the set in use must not stand beside the name of the one being made.
    byId('desk').classList.toggle('changing', scheme !== sessions.latest?.scheme);
  });
  // After a change of set the address names it, so that it can be shared.
  let first = true;
  sessions.listen(({ scheme }) => {
    if (!first) history.replaceState(null, '', `?set=${scheme.name}${location.hash}`);
    first = false;
  });
}
