// The controls that choose a set from within a section.
import { type AnyScheme, GROUPS, markedName, setNamed } from './catalog.ts';
import { chooseSet, onSet } from './session.ts';
import { byId, element } from './ui/dom.ts';
import type { Job } from './ui/job.ts';

function startPicker(picker: HTMLSelectElement): void {
  for (const { label, sets } of GROUPS) {
    const options = sets.map((scheme) => new Option(markedName(scheme), scheme.name));
    picker.append(element('optgroup', { label }, ...options));
  }
  picker.addEventListener('change', () => {
    // It floats in the same place, but its buttons are now the next for the Tab key.
    picker.after(byId('key-job'));
    chooseSet(setNamed(picker.value));
  });
  onSet(({ name }) => {
    picker.value = name;
  });
}

export function startPickers(): void {
  document.querySelectorAll<HTMLSelectElement>('select.picker').forEach(startPicker);
}

export interface Obstacle {
  why: string;
  instead: AnyScheme;
}

/** Where a section cannot take the chosen set, it says why, and offers one that it can take. */
export function limitSection(
  id: string,
  jobs: Job[],
  obstacleOf: (scheme: AnyScheme) => Obstacle | undefined,
) {
  const part = <Kind extends HTMLElement>(selector: string) =>
    byId(id).querySelector(selector) as Kind;
  onSet((scheme) => {
    const obstacle = obstacleOf(scheme);
    part<HTMLButtonElement>('.toolbar > .primary').disabled = Boolean(obstacle);
    part('.results').hidden = Boolean(obstacle);
    part('.obstacle').replaceChildren();
    if (!obstacle) return;
    for (const job of jobs) job.reset(); // or it would offer to try again
    const button = element('button', { type: 'button' }, `Choose ${obstacle.instead.name}`);
    button.addEventListener('click', () => {
      chooseSet(obstacle.instead);
      part('.toolbar > .primary').focus();
    });
    part('.obstacle').append(element('p', {}, obstacle.why), button);
  });
}
