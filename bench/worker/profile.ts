// Breaks time down by kernel, from V8's sampling profiler and the names that the wasm keeps.
import type { Profiler } from 'node:inspector';
import { Session } from 'node:inspector/promises';
import type { Kernel, Profile } from '../record.ts';

/** The first match counts. A function that matches none counts as its caller does. */
const KINDS: [Kernel, RegExp][] = [
  ['hash', /^(keccak|sponge|stream|hash)/],
  ['transform', /^(ntt|fft)/],
  [
    'sampler',
    /sample|^(uniform|gaussian|gadget_|rank_|wide_|rounding_|expand_|challenge|exponentials|round_batch)/,
  ],
  ['matrix', /^(matrix|cholesky|gram|strip|multiply_|apply_a|recover_)|_(product|tile|panel)$/],
  ['sparse', /^sparse/],
  ['rounding', /^round/],
  ['packing', /^(pack|unpack|rice|encode)/],
];

export function sharesOf({ nodes, samples = [] }: Profiler.Profile): Profile {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const kinds = new Map<number, Kernel>();
  function visit(node: Profiler.ProfileNode, inherited: Kernel): void {
    const name = node.callFrame.functionName.replace(/^\$/, '');
    const own = KINDS.find(([, pattern]) => pattern.test(name))?.[0] ?? inherited;
    const inWasm = node.callFrame.url.startsWith('wasm:');
    // The profiler's own start and stop are no part of the work.
    if (node.callFrame.url === 'node:inspector' || /^\((idle|program)\)$/.test(name)) return;
    kinds.set(node.id, inWasm ? own : 'JavaScript');
    for (const id of node.children ?? []) visit(byId.get(id) ?? node, inWasm ? own : 'other');
  }
  visit(nodes[0], 'other');

  const counted = samples.flatMap((id) => kinds.get(id) ?? []);
  const shares: Profile = {};
  for (const kind of counted) shares[kind] = (shares[kind] ?? 0) + 1 / counted.length;
  return shares;
}

export async function profile(work: () => Promise<unknown>): Promise<Profile> {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.setSamplingInterval', { interval: 100 });
  await session.post('Profiler.start');
  await work();
  const stopped = await session.post('Profiler.stop');
  session.disconnect();
  return sharesOf(stopped.profile);
}
