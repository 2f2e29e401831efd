// Why WebAssembly that arrived did not start. Only a page on which that happens loads this.
import { LatticeError } from '../runtime/errors.ts';

function reasonFor(cause: unknown): string {
  if (typeof WebAssembly === 'undefined') {
    return 'This JavaScript engine has no WebAssembly. Modes such as --jitless turn it off.';
  }
  return /CompileError|EvalError/.test(`${cause}`)
    ? `A Content-Security-Policy must allow 'wasm-unsafe-eval' in script-src. Cause: ${cause}`
    : `Cause: ${cause}`;
}

export const notLoaded = (name: string, cause: unknown) =>
  new LatticeError(
    'WASM_UNAVAILABLE',
    `The WebAssembly of ${name} did not load. ${reasonFor(cause)}`,
    { cause },
  );
