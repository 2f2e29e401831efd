import { type AnyScheme, standingOf } from '../catalog.ts';
import { element } from './dom.ts';

export function badge(scheme: AnyScheme): HTMLElement {
  const { kind, label } = standingOf(scheme);
  return element('span', { className: `badge ${kind}` }, label);
}
