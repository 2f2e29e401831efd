// V8 for each processor, and the code that it makes.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { condition, tool } from '../support/needs.js';
import { run } from '../support/process.js';
import { arm64 } from './arm64.js';
import { parseListing } from './listing.js';
import { x64 } from './x64.js';

/** The numbers of builtins, the registers of calls and the listing's form are those of this V8. */
const V8 = '14.6';
const ARM_LIBRARIES = '/usr/aarch64-linux-gnu';
const WORKLOAD = fileURLToPath(new URL('workload.js', import.meta.url));

function engine(processor, needs, command) {
  if (needs.some(({ missing }) => missing)) return { needs };
  const [program, ...args] = command;
  const what = "process.versions.v8.split('.', 2).join('.') + ' for ' + process.arch";
  const found = `${execFileSync(program, [...args, '--print', what])}`.trim();
  const wanted = `${V8} for ${processor.name}`;
  const version = condition(
    found === wanted,
    `Node 26 with V8 ${wanted}, but ${command.at(-1)} has ${found}`,
  );
  return { needs: [version], processor, program, args };
}

const node = tool('node26', { commands: ['node'], label: 'Node 26 for x86-64' });
const armNode = tool('node-arm64', { label: 'Node 26 for Arm, which .ci/run installs' });
const qemu = tool('qemu-aarch64');
const libraries = ['stdc++.so.6', 'atomic.so.1'].map((name) =>
  condition(
    existsSync(`${ARM_LIBRARIES}/lib/lib${name}`),
    `Arm's lib${name} in ${ARM_LIBRARIES}/lib`,
  ),
);

export const engines = {
  'x86-64': engine(x64, [node], [node.path]),
  Arm: engine(arm64, [armNode, qemu, ...libraries], [qemu.path, '-L', ARM_LIBRARIES, armNode.path]),
};

const PRINT = [
  '--print-wasm-code',
  '--trace-wasm-inlining',
  '--single-threaded',
  '--no-wasm-lazy-compilation',
];
const FLAGS = {
  Liftoff: [],
  TurboFan: ['--no-liftoff'],
  // As in real use, TurboFan starts from Liftoff's counts of calls. The small budget saves time.
  'TurboFan after Liftoff': ['--wasm-sync-tier-up', '--wasm-tiering-budget=100000'],
};
export const compilers = Object.keys(FLAGS);

/** Every function that V8 compiles while it runs workload.js. */
export async function compile({ program, args }, compiler, files, use) {
  const workload = [WORKLOAD, ...files, ...(compiler.includes('after') ? use : [])];
  return parseListing(await run(program, [...args, ...PRINT, ...FLAGS[compiler], ...workload]));
}
