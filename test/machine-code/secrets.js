// Where secrets enter each function of a module, as the wasm check sees them in real runs.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { instrument } from '../constant-time/instrument.js';
import { Probes, SAW_PUBLIC, SAW_SECRET } from '../constant-time/probes.js';
import { toText } from '../constant-time/text.js';
import { runProbed } from '../constant-time/tracked.js';

/** Enough for Falcon's sampler to meet a tie, which one trial in 2^15 is. */
const SIGNATURES = 64;

/**
 * A load that never ran counts as secret. These functions each have a path that the runs do not
 * take, and whose loads of up to four bytes are sizes and pointers: a second block of the challenge's
 * hash, limbs to drop before a carry, and the sponges of a batch.
 */
const HAS_RARE_SIZES = ['sample_in_ball', 'big_carry', 'permute_each'];

const OBJDUMP = createRequire(import.meta.url).resolve('wabt/bin/wasm-objdump');

/** Each function's loads and stores, by their distance from its start, which is how V8 names them. */
function positionsIn(file) {
  const listing = execFileSync(process.execPath, [OBJDUMP, '-d', file], { maxBuffer: 1 << 26 });
  const bodies = `${listing}`.split(/\n(?=\w+ func\[)/).slice(1);
  return bodies.map((body) => {
    const [, start, index, name] = body.match(/^(\w+) func\[(\d+)\] <(.*)>/);
    const positionsOf = (kind) =>
      [...body.matchAll(new RegExp(`^ (\\w+):.*\\| +\\w+\\.${kind}`, 'gm'))].map(
        ([, at]) => parseInt(at, 16) - parseInt(start, 16),
      );
    return { index: Number(index), name, load: positionsOf('load'), store: positionsOf('store') };
  });
}

/**
 * Takes a key of each of `sets` through its life in the module that `file` holds. Each parameter,
 * load, store and call's result then says what it was beneath a given function, which may have
 * inlined it. What never ran is neither public nor secret.
 */
export function findSecrets(file, sets, build) {
  const text = toText(readFileSync(file));
  const recorder = new Probes();
  const { module } = instrument(text, recorder);
  const runs = sets.map((set) => runProbed(module, recorder, set, build, SIGNATURES));
  const inAnyRun = (read) => runs.reduce((all, notes) => all | read(notes), 0);
  const probes = recorder.list.map((probe, i) => {
    const seen = (name) => inAnyRun((notes) => recorder.seen(notes, i, name));
    const unseen = probe.size <= 4 && HAS_RARE_SIZES.includes(probe.in) ? SAW_PUBLIC : 0;
    return {
      ...probe,
      isPublic: (beneath = probe.in) => (seen(beneath) || seen(probe.in) || unseen) === SAW_PUBLIC,
      isSecret: () => seen(probe.in) >= SAW_SECRET,
    };
  });

  const functions = positionsIn(file).map(({ index, name, ...positions }) => {
    const probesOf = (kind) => probes.filter((probe) => probe.in === name && probe.kind === kind);
    const types = text
      .match(`\\n  \\(func \\$${name} .*`)[0]
      .match(/\(param (.*?)\)/)?.[1]
      .split(' ');
    const accesses = (kind) => {
      const all = probesOf(kind);
      if (all.length !== positions[kind].length) throw new Error(`Miscounted a ${kind} in ${name}`);
      return all.map((access, i) => ({ ...access, position: positions[kind][i] }));
    };
    return {
      index,
      name,
      ran: probesOf('entry')[0].isPublic(),
      params: probesOf('param').map((param, i) => ({ ...param, type: types[i] })),
      loads: accesses('load'),
      stores: accesses('store'),
      results: probesOf('result'),
    };
  });
  return {
    functions,
    isPublicAt: (address, length) =>
      Array.from({ length }).every(
        (_, i) => inAnyRun(({ loads }) => loads[address + i]) === SAW_PUBLIC,
      ),
    markAddress: Number(text.match(/nop\s+i32\.const 0\s+i32\.load offset=(\d+)/)?.[1]),
  };
}
