// The address names the set in use, so that it can be shared, and Back returns to the one before.
import { findSet } from './catalog.ts';
import { choices, chooseSet, DEFAULT_SET, onSet } from './session.ts';
import { byId } from './ui/dom.ts';

const nameInAddress = () => new URLSearchParams(location.search).get('set') || DEFAULT_SET.name;
const setInAddress = () => findSet(nameInAddress()) ?? DEFAULT_SET;

export function followAddress(): void {
  const note = byId('address-note');
  let followed = nameInAddress();
  let hadKeyPair = false;

  // A set that never got its key pair is nothing to go back to, so it leaves no entry.
  choices.listen(({ scheme, status }) => {
    if (status !== 'ready') return;
    if (scheme !== setInAddress()) {
      const url = new URL(location.href);
      url.searchParams.set('set', scheme.name);
      history[hadKeyPair ? 'pushState' : 'replaceState'](null, '', url);
      followed = scheme.name;
    }
    hadKeyPair = true;
  });
  onSet(() => {
    note.hidden = true;
  });

  function follow(): void {
    followed = nameInAddress();
    chooseSet(setInAddress());
    note.hidden = Boolean(findSet(followed));
    note.textContent = `The address asks for “${followed}”, but no set has that name. This is ${DEFAULT_SET.name}.`;
  }
  // A link to a section is a step in the history too, but only scrolls.
  addEventListener('popstate', () => nameInAddress() !== followed && follow());
  follow();
}
