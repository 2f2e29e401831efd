// What a run has at hand: compilers, browsers and peers, as far as this machine has them.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, type } from 'node:os';
import { join } from 'node:path';
import { root } from '../scripts/modules.ts';
import { compilerFor, missingFor, type NativeBackend, versionOf } from '../scripts/native.ts';
import type { Machine } from './record.ts';
import { type Browser, type BrowserName, startBrowser } from './runners/browser.ts';
import { startServer } from './runners/server.ts';
import { bundleWorkers, nodeWorker } from './runners/workers.ts';

const PEERS = { noble: '@noble/post-quantum', pqclean: 'pqclean', liboqs: '@oqs/liboqs-js' };
export type Peer = keyof typeof PEERS;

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

function findPeers(machine: Machine): Peer[] {
  return (Object.keys(PEERS) as Peer[]).filter((peer) => {
    const file = join(root, 'bench/peers/node_modules', PEERS[peer], 'package.json');
    if (!existsSync(file)) return false;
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
  // Inside the project, where the workers find the package by its name.
  mkdirSync(join(root, 'build'), { recursive: true });
  const scratch = mkdtempSync(join(root, 'build/bench-'));
  await bundleWorkers(join(scratch, 'worker'));
  const server = await startServer(join(scratch, 'worker'));
  const browsers: { [Name in BrowserName]?: Browser } = {};
  return {
    machine,
    notes,
    scratch,
    server,
    browsers,
    backends: findBackends(machine, notes),
    peers: findPeers(machine),
    nodeWorker: () => nodeWorker(join(scratch, 'worker')),

    async addBrowser(name: BrowserName) {
      const browser = await startBrowser(name, server, scratch);
      if (!browser) {
        notes.add(`${name} was left out: put it on PATH, or in LATTICE_${name.toUpperCase()}.`);
        return;
      }
      browsers[name] = browser;
      machine.versions[name] = /^\D*[\d.]+/.exec(browser.version)?.[0] ?? browser.version;
    },

    async close() {
      for (const browser of Object.values(browsers)) await browser.close();
      server.close();
      rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}

export type Environment = Awaited<ReturnType<typeof setUpEnvironment>>;
