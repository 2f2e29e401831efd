import { cbmc, type Harness } from '../../scripts/prove/cbmc.ts';
import { proof, proofsOf } from '../../scripts/prove/named.ts';
import { distinct, GLP } from '../sets.ts';
import { FAULTS } from './faults.ts';

// Only the results are checked here. proofs/decoders has the bounds of each read and write.
const FLAGS = ['--no-standard-checks', '--unwinding-assertions', '--object-bits', '16'];

const packer = (name: string, file: string, entry: string, more: Partial<Harness> = {}) =>
  proof(
    name,
    cbmc({ ...more, file: `packers/${file}`, entry, flags: [...FLAGS, ...(more.flags ?? [])] }),
  );

const widths = (least: number, most: number, inPlace = false) => ({
  defines: [`LEAST=${least}`, `MOST=${most}`, `IN_PLACE=${Number(inPlace)}`],
});

const unwinding = (times: number) => ({ flags: ['--unwind', `${times}`] });

export const PACKERS = proofsOf('packers', FAULTS, [
  packer('pack/2 to 3 bits', 'fields.c', 'prove_pack', widths(2, 3)),
  packer('pack/4 to 7 bits', 'fields.c', 'prove_pack', widths(4, 7)),
  packer('pack/8 to 14 bits', 'fields.c', 'prove_pack', widths(8, 14)),
  packer('pack/15 to 31 bits', 'fields.c', 'prove_pack', widths(15, 31)),
  // As ML-DSA packs w1 and t0.
  ...[4, 6, 13].map((width) =>
    packer(`pack/${width} bits in place`, 'fields.c', 'prove_pack', widths(width, width, true)),
  ),
  packer('unpack/2 to 31 bits', 'fields.c', 'prove_unpack', widths(2, 31)),
  ...distinct(GLP, 'LOG_K').map(({ module, parameters }) =>
    packer(`${module}/lanes`, 'lanes.c', 'prove_lanes', {
      defines: [`WIDTH=${parameters.LOG_K + 2}`],
    }),
  ),
  packer('ml-dsa/pack_hints', 'hints.c', 'prove_pack_hints', unwinding(13)),
  packer('ml-dsa/use_hints', 'hints.c', 'prove_use_hints', unwinding(8)),
  packer('falcon/fields', 'falcon.c', 'prove_fields'),
]);
