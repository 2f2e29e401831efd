// No untrusted bytes make a decoder read or write outside its own buffer: see docs/proofs.md.
import { places } from '../../scripts/modules.ts';
import { cbmc } from '../../scripts/prove/cbmc.ts';
import type { Proof } from '../../scripts/prove/proof.ts';
import { FAULTS } from './faults.ts';
import { BUILDS, ENTRIES, harnessOf } from './harness.ts';

export const DECODERS: Proof[] = Object.entries(ENTRIES).flatMap(([entry, { sets, noVectors }]) =>
  places
    .filter(({ set }) => sets.test(set))
    .flatMap((place) =>
      Object.entries(BUILDS)
        .slice(0, noVectors ? 1 : undefined)
        .map(([build, width]) => {
          const name = `decoders/${place.set}/${entry}/${build}`;
          return { name, check: cbmc(harnessOf(place, entry, width)), faults: FAULTS[name] };
        }),
    ),
);

const stray = Object.keys(FAULTS).find((name) => !DECODERS.some((proof) => proof.name === name));
if (stray) throw new Error(`There are faults for ${stray}, but no such proof.`);
