// The run that the project has recorded, as the speed chart needs it.
import { counterpart, type Recorded, type Timings } from '../../bench/record.ts';
import record from '../../bench/recorded.json' with { type: 'json' };
import { allSets } from '../catalog.ts';
import { BUILDS, type Build, ED25519, operations, type Timing } from '../timings.ts';

const { sets, composites, classical, machine, command, date } = record as unknown as Recorded;

function flatten(set: string, timings: Timings = {}, build?: Build): Timing[] {
  return operations.flatMap((operation) => {
    const timing = counterpart(timings, operation);
    return timing ? [{ set, build, operation, milliseconds: 1000 * timing.seconds }] : [];
  });
}

export const timings = [
  ...allSets.flatMap(({ name }) =>
    BUILDS.flatMap((build) =>
      flatten(name, (sets[name]?.timings ?? composites[name])?.[build], build),
    ),
  ),
  ...flatten(ED25519, classical[ED25519]),
];

export const caption = `Not your device: ${machine.cpu}, ${machine.cores} cores, ${machine.os}. Recorded on ${date.slice(0, 10)} by “${command}”, with wasm and Ed25519 in Node. Of the others’ native libraries, only fn-dsa keeps an unpacked key, as we do.`;
