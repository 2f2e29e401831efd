// Other people's native code, by way of the Rust program in bench/native-peers.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../../scripts/modules.ts';
import { versionOf } from '../../scripts/native.ts';
import { CRATES, type Crate, type Machine, type Operation } from '../record.ts';
import { openProgram } from './program.ts';

const PROJECT = join(root, 'bench/native-peers');

export function cratesWith(set: string): Crate[] {
  if (/^ML-DSA-(44|65|87)$/.test(set)) return ['aws-lc-rs', 'libcrux-ml-dsa'];
  return /^Falcon-(512|1024)$/.test(set) ? ['fn-dsa', 'pqcrypto-falcon'] : [];
}

/** The program's path. The first build takes minutes. */
export async function buildCrates(machine: Machine, notes: Set<string>) {
  const cargo = process.env.LATTICE_CARGO ?? 'cargo';
  if (!versionOf(cargo)) {
    notes.add(
      "Other people's native code was left out: it needs cargo, on PATH or in LATTICE_CARGO.",
    );
    return undefined;
  }
  const target = resolve(process.env.CARGO_TARGET_DIR ?? join(root, 'build/cargo'));
  const args = ['build', '--quiet', '--release', '--locked', '--target-dir', target];
  try {
    await promisify(execFile)(cargo, args, { cwd: PROJECT });
  } catch (error) {
    // An old Rust, or no network, is no reason to time nothing.
    const [reason] = /^error.*/m.exec((error as Error).message) ?? ['It gave no reason.'];
    notes.add(`Other people's native code was left out, as cargo could not build it. ${reason}`);
    return undefined;
  }
  machine.versions.cargo = versionOf(cargo)?.replace(/ \(.*/, '') ?? cargo;
  const lock = readFileSync(join(PROJECT, 'Cargo.lock'), 'utf8');
  for (const name of CRATES) {
    const [, version] = new RegExp(`name = "${name}"\\s+version = "(.*)"`).exec(lock) ?? [];
    machine.versions[name] = `${name} ${version}`;
  }
  return join(target, 'release/native-peers');
}

/** Verification goes round `ring` signatures. */
export function openCrate(program: string, name: Crate, set: string, ring = 256) {
  const onBytes: Operation[] = ['keygenBytes', 'signBytes', 'verifyBytes', 'verifyBatchBytes'];
  return openProgram(program, [name, set, `${ring}`], ['sign', 'verify', ...onBytes]);
}
