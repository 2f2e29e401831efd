// No untrusted bytes make a decoder read or write outside its own buffer: see docs/proofs.md.
import { places } from '../../scripts/modules.ts';
import { cbmc } from '../../scripts/prove/cbmc.ts';
import { proof, proofsOf } from '../../scripts/prove/named.ts';
import { FAULTS } from './faults.ts';
import { BUILDS, ENTRIES, harnessOf } from './harness.ts';

const proofs = Object.entries(ENTRIES).flatMap(([entry, { sets, noVectors }]) => {
  const chosen = places.filter(({ set }) => sets.test(set));
  if (chosen.length === 0) throw new Error(`No set matches ${sets}, so ${entry} is not proved.`);
  const builds = Object.entries(BUILDS).slice(0, noVectors ? 1 : undefined);
  return chosen.flatMap((place) =>
    builds.map(([build, width]) =>
      proof(`${place.set}/${entry}/${build}`, cbmc(harnessOf(place, entry, width))),
    ),
  );
});

export const DECODERS = proofsOf('decoders', FAULTS, proofs);
