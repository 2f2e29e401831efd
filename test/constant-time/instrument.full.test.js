// The tracker must not lose a secret on any way that a value can travel.
import { expect, it } from 'vitest';
import { instrument, SHADOW } from './instrument.js';
import { toBytes, toText } from './text.js';

/** Whether the i32 that `code` computes is secret, when only the byte at address 15 is. */
function isSecret(code) {
  const source = `(module (memory (export "memory") 1) (global $kept (mut i32) (i32.const 0))
    (type $pair (func (param i32 i32) (result i32))) (table 1 1 funcref) (elem (i32.const 0) $second)
    (func $second (type $pair) (return (local.get 1)))
    (func $main (export "main") (result i32) (local i32) ${code}))`;
  const { module } = instrument(toText(toBytes(source)));
  const { exports } = new WebAssembly.Instance(module, { check: { leak: expect.unreachable } });
  new Uint8Array(exports.memory.buffer)[SHADOW + 15] = 1;
  exports.main();
  return exports.passed0.value === 1;
}

const number = (value) => `(i32.const ${value})`;
const byte = (address) => `(i32.load8_u ${number(address)})`;
const [SECRET, PUBLIC] = [byte(15), byte(14)];
const ZEROS = '(v128.const i64x2 0 0)';

it.each([
  ['a local', (x) => `(local.set 0 ${x}) (local.get 0)`],
  ['local.tee', (x) => `(drop (local.tee 0 ${x})) (local.get 0)`],
  ['a global', (x) => `(global.set $kept ${x}) (global.get $kept)`],
  ['a left operand', (x) => `(i32.sub ${x} ${PUBLIC})`],
  ['a right operand', (x) => `(i32.lt_u ${PUBLIC} ${x})`],
  ['a select', (x) => `(select ${SECRET} ${x} ${number(0)})`],
  ['a bitselect', (x) => `(v128.any_true (v128.bitselect (i8x16.splat ${x}) ${ZEROS} ${ZEROS}))`],
  ['a call', (x) => `(call $second ${SECRET} ${x})`],
  ['an indirect call', (x) => `(call_indirect (type $pair) ${SECRET} ${x} ${number(0)})`],
  ['the stack, past a call', (x) => `${x} (drop (call $second ${SECRET} ${SECRET}))`],
  ['a store over a secret', (x) => `(i32.store ${number(12)} ${x}) ${SECRET}`],
  ['a fill', (x) => `(memory.fill ${number(8)} ${x} ${number(8)}) ${SECRET}`],
  [
    'a copy',
    (x) => `(i32.store8 ${number(32)} ${x}) (memory.copy ${number(15)} ${number(32)} ${number(1)})
      ${SECRET}`,
  ],
  ['a lane load', (x) => `(v128.any_true (v128.load8_lane 3 ${number(0)} (i8x16.splat ${x})))`],
])('follows a secret, and only a secret, through %s', (_, code) => {
  expect([isSecret(code(SECRET)), isSecret(code(PUBLIC))]).toEqual([true, false]);
});

it.each([
  ['i32.load8_s', 1],
  ['i32.load16_u', 2],
  ['i32.load', 4],
  ['i64.load32_s', 4],
  ['f64.load', 8],
  ['v128.load32_splat', 4],
  ['v128.load64_zero', 8],
  ['v128.load8x8_s', 8],
  ['v128.load16x4_u', 8],
  ['v128.load', 16],
])('knows that %s reads %i bytes', (op, size) => {
  const type = op.split('.')[0];
  const toWord = { i64: 'i64.eqz', f64: 'i64.reinterpret_f64 i64.eqz', v128: 'v128.any_true' };
  const at = (offset) => isSecret(`${number(0)} ${op} offset=${offset} ${toWord[type] ?? ''}`);
  expect([at(16 - size), at(15), at(16)]).toEqual([true, true, false]);
  if (size < 16) expect(at(15 - size)).toBe(false);
});

it.each([
  ['i32.store16', 'i32.const 0', 2],
  ['i64.store', 'i64.const 0', 8],
  ['v128.store32_lane 1', ZEROS, 4],
])('knows how many bytes %s overwrites', (op, value, size) => {
  const after = (address) => isSecret(`${number(address)} ${value} ${op} ${SECRET}`);
  expect([after(15 - size), after(16 - size)]).toEqual([true, false]);
});

it.each([
  ['an instruction', 'memory.size'],
  ['a branch with a value', `(block (result i32) ${SECRET} (br 0))`],
])('refuses %s that it has no rule for', (_, code) => {
  expect(() => isSecret(code)).toThrow(/No rule/);
});
