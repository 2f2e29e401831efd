// The table of parameter sets.
import {
  type AnyScheme,
  allSets,
  BROKEN_BITS,
  FLOOR_BITS,
  GROUPS,
  HASH_BITS,
  otherCompositeSets,
  paperSets,
  signatureSize,
  standingOf,
  strengthOf,
} from '../catalog.ts';
import { chooseSet, chosenSet, onSet } from '../session.ts';
import { badge } from '../ui/badge.ts';
import { byId, element, tableRow, write } from '../ui/dom.ts';
import { formatBytes } from '../ui/format.ts';
import { meter } from '../ui/meter.ts';

const MOST_BITS = Math.max(...allSets.map((scheme) => strengthOf(scheme).bits));

function strengthMeter(scheme: AnyScheme): HTMLElement {
  const { bits, capped } = strengthOf(scheme);
  const shown = meter(`${bits} bits`, bits / MOST_BITS, `floored ${standingOf(scheme).kind}`);
  if (capped) {
    const note = ` Capped by the hash; the lattice gives ${scheme.security.coreSvpBits}`;
    shown.append(element('small', {}, note));
  }
  return shown;
}

function rowOf(scheme: AnyScheme): HTMLTableRowElement {
  const { name, sizes, security } = scheme;
  const button = element('button', { type: 'button', className: 'choice' }, name);
  onSet((chosen) => {
    button.ariaPressed = `${chosen === scheme}`;
  });
  const row = tableRow(
    button,
    badge(scheme),
    strengthMeter(scheme),
    security.claimedBits ? `${security.claimedBits} bits` : '–',
    formatBytes(sizes.publicKey),
    signatureSize(scheme),
  );
  // The button's own clicks, and so the keyboard's, arrive here too.
  row.addEventListener('click', () => chooseSet(scheme));
  return row;
}

/**
 * Folds all but the chosen row. It stands above the rows, so it stays in view and they are next for
 * the Tab key.
 */
function toggleFor(id: string, sets: AnyScheme[], rows: HTMLElement[]): HTMLElement {
  const toggle = element('button', { type: 'button', id, className: 'link' });
  let open = false;
  function show(): void {
    for (const [i, row] of rows.entries()) row.hidden = !open && sets[i] !== chosenSet();
    toggle.ariaExpanded = `${open}`;
    toggle.textContent = open ? 'Show fewer' : `Show all ${rows.length} sets`;
  }
  toggle.addEventListener('click', () => {
    open = !open;
    show();
  });
  onSet(show);
  return toggle;
}

export function startSets(): void {
  byId('sets').style.setProperty('--floor', `${FLOOR_BITS / MOST_BITS}`);
  write('floor-bits', `${FLOOR_BITS}`);
  write('broken-bits', `${BROKEN_BITS}`);
  write('hash-bits', `${HASH_BITS}`);
  for (const { label, sets } of GROUPS) {
    const rows = sets.map(rowOf);
    const heading = element('th', { scope: 'rowgroup', colSpan: rows[0].cells.length }, label);
    if (sets === paperSets) heading.append(' ', toggleFor('more-sets', sets, rows));
    if (sets === otherCompositeSets) heading.append(' ', toggleFor('more-composites', sets, rows));
    const head = element('tr', { className: 'group' }, heading);
    byId('set-table').append(element('tbody', {}, head, ...rows));
  }
}
