// Plants faults in a copy of ML-DSA's module, on each secret that is about to be declassified.
import { describe, expect, it } from 'vitest';
import { shippedText, VALUE_MARK } from '../constant-time/shipped.js';
import { toBytes } from '../constant-time/text.js';
import { runTracked } from '../constant-time/tracked.js';
import { describeNeeding } from '../support/needs.js';
import { check, prepare } from './check.js';
import { compilers, engines } from './engines.js';
import { PUBLIC } from './values.js';

const SET = 'ML-DSA-44';

// Each result is stored, at the unused end of the stack, or TurboFan would drop its code.
const stored = (type, code) => `i32.const 16; ${code}; ${type}.store`;
const BRANCH = `SECRET; if; ${stored('i32', 'i32.const 1')}; end`;
const ADDRESS = stored('i32', 'SECRET; i32.const 255; i32.and; i32.load8_u');
const ROOT = stored('f64', 'SECRET; f64.convert_i32_u; f64.sqrt');
const SELECT = stored('v128', 'v128.const i64x2 1 2; v128.const i64x2 3 4; SECRET; select');
const COMPARISON = stored('i32', 'SECRET; f64.convert_i32_s; i32.const 32; f64.load; f64.lt');
const TRAILING_ZEROS = stored('i32', 'SECRET; i32.ctz');
const UNKNOWN = stored('v128', 'SECRET; i16x8.splat; SECRET; i32x4.splat; i16x8.q15mulr_sat_s');

const planting = (code) => (text) =>
  text.replace(
    VALUE_MARK,
    (mark, secret) => `${code}; `.replaceAll('SECRET', secret).replaceAll('; ', '\n') + mark,
  );

const modules = new Map();
function planted(code) {
  if (!modules.has(code)) {
    modules.set(code, prepare(toBytes(planting(code)(shippedText(SET, 'simd'))), [SET], 'simd'));
  }
  return modules.get(code);
}

async function kindsFound(code, engine, compiler) {
  const { leaks } = await check(planted(code), engine, compiler);
  return [...new Set(leaks.map(({ kind }) => kind))].sort();
}

for (const [name, engine] of Object.entries(engines)) {
  describeNeeding(engine.needs, `the check on ${name}`, () => {
    describe.each(compilers)('of %s', (compiler) => {
      it.each([
        ['a branch on a secret', BRANCH, ['branch']],
        ['a secret address and a root', `${ADDRESS}; ${ROOT}`, ['address', 'division or root']],
        ['the jump that V8 makes of a select between vectors', SELECT, ['branch']],
      ])('finds %s', async (_, code, kinds) => {
        expect(await kindsFound(code, engine, compiler)).toEqual(kinds);
      });
    });

    it('fails on an instruction that it has no rule for', async () => {
      await expect(check(planted(UNKNOWN), engine, 'TurboFan')).rejects.toThrow(
        /No rule, at "(vpmulhrsw|sqrdmulh) /,
      );
    });

    it('notices a rule that loses a secret', async () => {
      const step = (instruction, machine) => {
        const forgets = /^(vpaddd|add v)/.test(instruction.text);
        const set = (register, value) => machine.set(register, forgets ? PUBLIC : value);
        engine.processor.step(instruction, { ...machine, set });
      };
      const faulty = { ...engine, processor: { ...engine.processor, step } };
      expect((await check(planted(BRANCH), faulty, 'Liftoff')).lost).not.toEqual([]);
    });
  });
}

describe.each([
  ['x86-64', 'Liftoff', 'a comparison of doubles', COMPARISON, 'branch'],
  ['Arm', 'TurboFan', 'a count of trailing zeros', TRAILING_ZEROS, 'argument to the engine'],
])('on %s, %s', (name, compiler, what, code, kind) => {
  describeNeeding(engines[name].needs, what, () => {
    it('passes the check of the wasm, and fails that of the machine code', async () => {
      expect(runTracked(SET, 'simd', 1, planting(code)).leaks).toEqual([]);
      expect(await kindsFound(code, engines[name], compiler)).toEqual([kind]);
    });
  });
});
