// The table of parameter sets.
import type { Scheme } from 'lattice-signatures';
import {
  allSets,
  FLOOR_BITS,
  HASH_BITS,
  mainSets,
  paperSets,
  signatureSize,
  standingOf,
  strengthOf,
} from '../catalog.ts';
import { chooseSet, sessions } from '../session.ts';
import { badge } from '../ui/badge.ts';
import { byId, element, tableRow, write } from '../ui/dom.ts';
import { formatBytes } from '../ui/format.ts';
import { meter } from '../ui/meter.ts';

const MOST_BITS = Math.max(...allSets.map((scheme) => strengthOf(scheme).bits));

function strengthMeter(scheme: Scheme): HTMLElement {
  const { bits, capped } = strengthOf(scheme);
  const shown = meter(`${bits} bits`, bits / MOST_BITS, `floored ${standingOf(scheme).kind}`);
  if (capped) {
    const note = ` Capped by the hash; the lattice gives ${scheme.security.coreSvpBits}`;
    shown.append(element('small', {}, note));
  }
  return shown;
}

function rowOf(scheme: Scheme): HTMLTableRowElement {
  const { name, sizes, security } = scheme;
  const button = element('button', { type: 'button', className: 'choice' }, name);
  button.addEventListener('click', () => chooseSet(scheme));
  sessions.listen((session) => {
    button.ariaPressed = `${session.scheme === scheme}`;
  });
  return tableRow(
    button,
    badge(scheme),
    strengthMeter(scheme),
    security.claimedBits ? `${security.claimedBits} bits` : '–',
    formatBytes(sizes.publicKey),
    signatureSize(scheme),
  );
}

export function startSets(): void {
  byId('sets').style.setProperty('--floor', `${FLOOR_BITS / MOST_BITS}`);
  write('floor-bits', `${FLOOR_BITS}`);
  write('hash-bits', `${HASH_BITS}`);
  byId('main-sets').append(...mainSets.map(rowOf));
  const rest = byId('paper-sets');
  rest.append(...paperSets.map(rowOf));

  const toggle = byId('more-sets');
  const show = (open: boolean) => {
    rest.hidden = !open;
    toggle.ariaExpanded = `${open}`;
    toggle.textContent = `${open ? 'Hide' : 'Show'} ${paperSets.length} more sets from the papers`;
  };
  toggle.addEventListener('click', () => show(Boolean(rest.hidden)));
  show(false);
}
