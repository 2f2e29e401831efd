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

export function notLoaded(name: string, cause: unknown): LatticeError {
  if (cause instanceof RangeError) {
    return new LatticeError(
      'OUT_OF_MEMORY',
      `There is not enough memory or address space for the WebAssembly of ${name}. Each set in use reserves gigabytes of addresses, and fills few. Under a limit such as ulimit -v, start Node with --disable-wasm-trap-handler. Otherwise use fewer sets, or dispose of large keys.`,
      { cause },
    );
  }
  return new LatticeError(
    'WASM_UNAVAILABLE',
    `The WebAssembly of ${name} did not load. ${reasonFor(cause)}`,
    { cause },
  );
}
