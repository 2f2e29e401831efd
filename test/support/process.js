import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { projectRoot } from './needs.js';

/** Runs a program to its end, and gives its output. Rejects, with all of that, if it fails. */
export async function run(program, args, { input, ...options } = {}) {
  const settings = { cwd: projectRoot, timeout: 600_000, maxBuffer: 1 << 26, ...options };
  try {
    const running = promisify(execFile)(program, args, settings);
    // A program that ends without reading says why by its status.
    if (input !== undefined) running.child.stdin.on('error', () => {}).end(input);
    return (await running).stdout;
  } catch (error) {
    error.message += error.stdout;
    throw error;
  }
}

/**
 * Runs `action(argument)` in a new Node process, and gives its result by way of JSON. Vitest
 * rewrites `import()` in test files, so the action imports with `load(name)` instead.
 */
export async function inNode(action, argument, { flags = [], ...options } = {}) {
  // The argument comes through standard input, as a command line on Windows holds only 32 kB.
  const read = "...JSON.parse(process.getBuiltinModule('node:fs').readFileSync(0, 'utf8'))";
  const input = JSON.stringify(argument === undefined ? [] : [argument]);
  const code = `const load = (name) => import(name);
    console.log(JSON.stringify(await (${action})(${read})));`;
  const args = [...flags, '--input-type=module', '--eval', code];
  return JSON.parse(await run(process.execPath, args, { input, ...options }));
}
