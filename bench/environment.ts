// What a run has at hand: compilers, browsers and peers, as far as this machine has them.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, type } from 'node:os';
import { join } from 'node:path';
import { root } from '../scripts/modules.ts';
import { compilerFor, missingFor, type NativeBackend, versionOf } from '../scripts/native.ts';
import { type BrowserName, type Machine, PACKAGES } from './record.ts';
import { startBrowser } from './runners/browser.ts';
import { buildCrates } from './runners/crates.ts';
import { startServer } from './runners/server.ts';
import { bundleWorkers, nodeWorker } from './runners/workers.ts';

const PEERS = { noble: '@noble/post-quantum', pqclean: 'pqclean', liboqs: '@oqs/liboqs-js' };

/** A backend of another processor would run under emulation, and so is never timed. */
function findBackends(machine: Machine, notes: Set<string>): NativeBackend[] {
  const wanted: NativeBackend[] = ['scalar', process.arch === 'arm64' ? 'neon' : 'avx2'];
  return wanted.filter((backend) => {
    const missing = missingFor(backend);
    if (missing) notes.add(`The native ${backend} build was left out: it needs ${missing}.`);
    else machine.versions.compiler = versionOf(compilerFor(backend) as string) as string;
    return !missing;
  });
}

function findPackages(machine: Machine, notes: Set<string>) {
  return PACKAGES.filter((peer) => {
    const file = join(root, 'bench/peers/node_modules', PEERS[peer], 'package.json');
    if (!existsSync(file)) {
      notes.add('Other packages were left out: run `npm install --prefix bench/peers`.');
      return false;
    }
    machine.versions[peer] = `${PEERS[peer]} ${JSON.parse(readFileSync(file, 'utf8')).version}`;
    return true;
  });
}

export async function setUpEnvironment() {
  const notes = new Set<string>();
  const machine: Machine = {
    cpu: cpus()[0]?.model.trim() ?? process.arch,
    cores: availableParallelism(),
    os: `${type()} ${process.arch}`,
    versions: { node: `Node ${process.versions.node}` },
  };
  if (loadavg()[0] > machine.cores) {
    notes.add(
      'Other programs kept the machine busy, so the times by the wall clock are too long, and their ratios unreliable.',
    );
  }
  // Inside the project, where the workers find the package by its name.
  mkdirSync(join(root, 'build'), { recursive: true });
  const scratch = mkdtempSync(join(root, 'build/bench-'));
  await bundleWorkers(join(scratch, 'worker'));
  const server = await startServer(join(scratch, 'worker'));
  let crates: ReturnType<typeof buildCrates> | undefined;
  return {
    machine,
    notes,
    scratch,
    server,
    backends: () => findBackends(machine, notes),
    packages: () => findPackages(machine, notes),
    /** The program that times the crates, if it can be built. */
    crates: () => (crates ??= buildCrates(machine, notes)),
    nodeWorker: () => nodeWorker(join(scratch, 'worker')),

    async browser(name: BrowserName) {
      const browser = await startBrowser(name, server, scratch);
      const needs =
        name === 'webkit' ? "xvfb-run, and WebKitGTK's MiniBrowser" : 'to be on PATH, or';
      if (browser) machine.versions[name] = browser.version;
      else notes.add(`${name} was left out: it needs ${needs} in LATTICE_${name.toUpperCase()}.`);
      return browser;
    },

    close() {
      server.close();
      rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}

export type Environment = Awaited<ReturnType<typeof setUpEnvironment>>;
