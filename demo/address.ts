// The address names the chosen set, so that it can be shared, and Back returns to the one before.
import { findSet } from './catalog.ts';
import { choices, chooseSet, DEFAULT_SET } from './session.ts';

const nameInAddress = () => new URLSearchParams(location.search).get('set') ?? DEFAULT_SET.name;

export function followAddress(): void {
  choices.listen(({ scheme }, before) => {
    if (scheme.name === nameInAddress()) return;
    const url = new URL(location.href);
    url.searchParams.set('set', scheme.name);
    // A set that never got its key pair is nothing to go back to.
    history[before?.status === 'ready' ? 'pushState' : 'replaceState'](null, '', url);
  });
  const follow = () => chooseSet(findSet(nameInAddress()) ?? DEFAULT_SET);
  addEventListener('popstate', follow);
  follow();
}
