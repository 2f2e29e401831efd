import { describe, expect, it } from 'vitest';
import { quickSets, VALUE_MARK } from './shipped.js';
import { runTracked, testShipped } from './tracked.js';

testShipped(quickSets, 8);

// Each takes a secret i32 from the top of the stack, and leaves the stack and memory as they were.
// The test adds to a copy of a shipped module, so the secret has come through its hashes first.
const REAL = 'f64.convert_i32_s';
const PLANTED = [
  ['branch', 'if; end'],
  ['branch', 'block; SECRET; br_if 0; end; drop'],
  ['branch', 'block; SECRET; br_table 0 0; end; drop'],
  ['select', 'drop; i32.const 1; i32.const 2; SECRET; select; drop'],
  ['address', 'i32.load8_u; drop'],
  ['address', 'v128.const i64x2 0 0; v128.load8_lane 0; drop'],
  ['address', 'i32.const 0; i32.store8'],
  ['address', 'i32.const 0; i32.const 0; memory.fill'],
  ['address', 'i32.const 0; i32.const 0; memory.copy'],
  ['address', 'drop; i32.const 0; SECRET; i32.const 0; memory.copy'],
  ['length', 'drop; i32.const 0; i32.const 0; SECRET; memory.fill'],
  ['length', 'drop; i32.const 0; i32.const 0; SECRET; memory.copy'],
  ['integer division', 'i32.const 3; i32.div_u; drop'],
  ['integer division', 'drop; i32.const 3; SECRET; i32.const 1; i32.or; i32.rem_s; drop'],
  ['integer division', 'i64.extend_i32_u; i64.const 3; i64.rem_u; drop'],
  ['swizzle index', 'drop; v128.const i64x2 0 0; SECRET; i8x16.splat; i8x16.swizzle; drop'],
  ['floating-point division or root', `${REAL}; f64.const 3; f64.div; drop`],
  ['floating-point division or root', `${REAL}; f64x2.splat; f64x2.sqrt; drop`],
  ['guarded floating-point step', `${REAL}; i32.trunc_sat_f64_s; drop`],
];

const kindsOf = ({ leaks }) => [...new Set(leaks.map(({ kind }) => kind))];

describe('the check of the wasm', () => {
  it.each(PLANTED)('finds a planted %s: %s', (kind, code) => {
    const plant = (mark, secret) =>
      `SECRET; ${code}; `.replaceAll('SECRET', secret).replaceAll('; ', '\n') + mark;
    const result = runTracked('GLP-I', 'simd', 1, (text) => text.replace(VALUE_MARK, plant));
    expect(kindsOf(result)).toEqual([kind]);
  });

  it.each([
    'GLP-I',
    'ring-TESLA-I',
    'BG-532',
    'ML-DSA-44',
    'Falcon-512',
    'GPV-Ring-128-24',
    'GPV-Matrix-128-24',
  ])('finds the rejections of %s once their marks are gone', (set) => {
    const unmarked = (text) => text.replace(VALUE_MARK, '$1\n');
    expect(kindsOf(runTracked(set, 'simd', 1, unmarked))).toContain('branch');
  });

  it('finds what is left when the stack is wiped only half as deep', () => {
    const shallow = (text) =>
      text.replaceAll('call $wipe_stack', 'i32.const 1\ni32.shr_u\ncall $wipe_stack');
    expect(runTracked('GLP-I', 'simd', 1, shallow).residue.join()).toMatch(/sign leaves/);
  });
});
