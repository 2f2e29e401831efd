import { exhaustive } from '../../scripts/prove/exhaustive.ts';
import { proof, proofsOf } from '../../scripts/prove/named.ts';
import { distinct, GLP, ML_DSA, TESLA, WITH_NTT } from '../sets.ts';
import { FAULTS } from './faults.ts';

const sweep = (name: string, file: string, entry: string, module: string, ...defines: string[]) =>
  proof(name, exhaustive({ file: `exhaustive/${file}`, entry, module, defines }));

const ofMlDsa = (name: string, index: number, call: string) =>
  sweep(`${name}/${call}`, 'ml_dsa.c', 'rounding', 'ml-dsa', `INDEX=${index}`, `CALLS=${call}()`);

// Sets that agree in all the parameters that a kernel reads share its proof.
export const EXHAUSTIVE = proofsOf('exhaustive', FAULTS, [
  ...distinct(WITH_NTT, 'Q', 'ALPHA').map(({ module }) =>
    sweep(`${module}/modulus`, 'modulus.c', 'reductions', module),
  ),
  ...distinct(WITH_NTT, 'N', 'Q', 'ALPHA', 'ROOT').map(({ module }) =>
    sweep(`${module}/transform`, 'modulus.c', 'transform', module),
  ),
  ...['reduce', 'power2round'].map((call) => ofMlDsa('ml-dsa', 0, call)),
  ...distinct(ML_DSA, 'gamma2').flatMap(({ name, index }) =>
    ['decompose', 'make_hint', 'use_hint'].map((call) => ofMlDsa(name, index, call)),
  ),
  ...ML_DSA.map(({ name, index }) => ofMlDsa(name, index, 'low_bits')),
  ...distinct(GLP, 'Q', 'LOG_K').flatMap(({ module }) => [
    sweep(`${module}/rounding`, 'glp.c', 'rounding', module, 'BLOCK=1024'),
    sweep(`${module}/hints`, 'glp.c', 'hints', module, 'BLOCK=8'),
  ]),
  ...distinct(TESLA, 'Q').map(({ module }) =>
    sweep(`${module}/reductions`, 'tesla.c', 'reductions', module),
  ),
  ...distinct(TESLA, 'Q', 'D', 'L').map(({ module }) =>
    sweep(`${module}/rounding`, 'tesla.c', 'rounding', module),
  ),
  sweep('bg-912/times_power_of_two', 'bai_galbraith.c', 'shifts', 'bg-912'),
  sweep('falcon/reductions', 'falcon.c', 'reductions', 'falcon'),
]);
