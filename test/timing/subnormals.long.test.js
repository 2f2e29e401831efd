// Many processors are slow on subnormal doubles. A timing test on one that is not would miss them,
// so this looks for the values themselves, in the shipped wasm.
import { expect, it } from 'vitest';
import { Binding, NO_HOST } from '../../ts/engine/binding.ts';
import * as abi from '../../ts/generated/abi.ts';
import { moduleOf, shippedText } from '../constant-time/shipped.js';
import { toBytes } from '../constant-time/text.js';

const OPERATIONS = ['add', 'sub', 'mul', 'div'];

const CHECKS = `
  (func $check_f64 (param $x f64) (result f64)
    (if (i32.and (f64.ne (local.get $x) (f64.const 0))
                 (f64.lt (f64.abs (local.get $x)) (f64.const 0x1p-1022)))
      (then unreachable))
    (local.get $x))
  (func $check_f64x2 (param $x v128) (result v128)
    (drop (call $check_f64 (f64x2.extract_lane 0 (local.get $x))))
    (drop (call $check_f64 (f64x2.extract_lane 1 (local.get $x))))
    (local.get $x))`;

const checked = (shape, type) => (operation) =>
  `(func $${shape}.${operation} (param ${type} ${type}) (result ${type})
    (call $check_${shape} (${shape}.${operation}
      (call $check_${shape} (local.get 0)) (call $check_${shape} (local.get 1)))))`;

/** A module that traps if an operand or a result is subnormal, in any lane. */
function trapping(text) {
  const operation = new RegExp(`\\bf64(x2)?\\.(${OPERATIONS.join('|')})\\b`, 'g');
  const added = [CHECKS, ...OPERATIONS.map(checked('f64', 'f64'))];
  added.push(...OPERATIONS.map(checked('f64x2', 'v128')));
  const body = text.replace(operation, (name) => `call $${name}`).trimEnd();
  return new WebAssembly.Module(toBytes(`${body.slice(0, -1)}${added.join('\n')})`));
}

/** Making a Falcon key ends by importing it. */
function makeKeysAndSign(set, text, keys, signatures) {
  const { exports } = new WebAssembly.Instance(trapping(text), { host: NO_HOST });
  const binding = new Binding(set, exports, moduleOf(set).sets.indexOf(set));
  for (let key = 0; key < keys; key++) {
    binding.layout.seed.fill(key);
    binding.run(abi.JOB_GENERATE);
    for (let message = 0; message < signatures; message++) {
      binding.begin(undefined, 0);
      binding.absorb(`message ${message}`);
      binding.wasm.finish(0);
      binding.check(binding.wasm.sign(1));
    }
  }
}

const SETS = [
  ['Falcon-512', 10, 30],
  ['Falcon-1024', 4, 30],
  ['GPV-Ring-1024-27', 1, 20],
  ['GPV-Matrix-128-24', 1, 20],
];

for (const backend of ['simd', 'scalar']) {
  it.each(SETS)(`the ${backend} wasm of %s meets no subnormal`, (set, keys, signatures) => {
    expect(() => makeKeysAndSign(set, shippedText(set, backend), keys, signatures)).not.toThrow();
  });
}

it('finds a planted subnormal', () => {
  const planted = 'f64x2.mul v128.const f64x2 0 0x1p-1040 f64x2.add';
  const text = shippedText('Falcon-512', 'simd').replaceAll('f64x2.mul', planted);
  expect(() => makeKeysAndSign('Falcon-512', text, 1, 1)).toThrow('unreachable');
});
