// What V8's Arm instructions do with secrets. One that is not listed here is an error.
import { any, number } from './listing.js';
import { constant, ENGINE, low, mix, PUBLIC, sum, times, xor } from './values.js';

/** These write all of their first operand from the others, and leave the flags. */
const COMPUTE = any(`add sub neg abs and bic orr orn eor eon mvn mvni mov movi fmov lsl lsr asr ror
  [su]bfx [su]bfiz [su]xt[bhw] clz rbit cnt mul madd msub mneg [su]mulh [su]mull2? eor3 bcax addp
  addv cm(eq|gt|ge|hi|hs|lt) dup ext tbl (uzp|zip|trn)[12] [su](max|min|shr) ushl shl [su]xtl2?
  [su]addw2? sqxtu?n f(add|sub|mul|neg|abs|cmgt|cmlt|rintz) fcvtz[su] [su]cvtf`);
/** These read their first operand as well. */
const UPDATE = any('bfi bfxil bsl mla mls [su]sra [su]mlal2? sqxtu?n2');
const ALIASES = { cp: 'x27', lr: 'x30' };
const SIZES = { b: 1, h: 2, s: 4, w: 4, d: 8, q: 16 };

function registerOf(operand) {
  if (/^([fs]p|[wx](\d+|zr))$/.test(operand)) return operand.replace('w', 'x');
  const vector = operand.match(/^\{?[bhsdqv](\d+)(\.\d*[bhsd])?\}?(\[\d+\])?$/);
  if (!vector && !ALIASES[operand]) throw new Error('No rule');
  return ALIASES[operand] ?? `v${vector[1]}`;
}

function step({ text }, machine) {
  const target = Number(text.match(/\(addr (\w+)\)/)?.[1]);
  const [op, list] = text.replace(/ \(.*\)/, '').split(/ (.*)/);
  const operands = list?.match(/\[.*\]!?|\{.*\}(\[\d+\])?|[^, ][^,]*/g) ?? [];
  const [first, ...others] = operands;

  function read(operand) {
    if (/^[wx]zr$/.test(operand)) return constant(0);
    if (/^#-?(0x\w+|\d+)$/.test(operand)) return constant(number(operand.slice(1)));
    // A float, flags, a shift, an extension or a condition.
    if (
      /^(#|(ls[lr]|asr|ror|msl) #|[su]xt[bhwx]|(eq|ne|[gl][te]|h[is]|l[os]|mi|pl|v[sc])$)/.test(
        operand,
      )
    ) {
      return PUBLIC;
    }
    if (operand[0] === '{') return mix(...operand.match(/v\d+/g).map(read));
    const value = machine.get(registerOf(operand));
    return operand[0] === 'w' ? low(value) : value;
  }
  function write(operand, value) {
    const name = registerOf(operand);
    if (name === 'xzr') return;
    if (operand.endsWith(']'))
      machine.set(name, mix(value, machine.get(name))); // one lane
    else machine.set(name, operand[0] === 'w' ? low(value) : value);
  }
  /** An operand with the shift or extension that follows it. */
  function shifted(operand, how = 'lsl #0') {
    const [, kind, by = 0] = how.match(/^(\w+)(?: #(\d+))?/);
    return /^(lsl|uxt[wx])$/.test(kind) ? times(read(operand), 2 ** by) : mix(read(operand));
  }
  const all = (some) => some.map(read);
  const flags = machine.get('flags');

  function access() {
    const at = operands.findIndex((operand) => operand[0] === '[');
    const [base, offset = '#0', how] = operands[at].replace(/[[\]!]/g, '').split(', ');
    const address = sum(read(base), shifted(offset, how));
    const size =
      SIZES[first.match(/([bhsd])\}/)?.[1] ?? op.match(/r.?([bhw])$/)?.[1] ?? first[0]] ?? 8;
    const moved = operands[at + 1] && sum(address, read(operands[at + 1]));
    operands.slice(0, at).forEach((register, i) => {
      const place = sum(address, constant(i * size));
      if (op[0] === 's') machine.store(place, size, read(register));
      else write(register, machine.load(place, size));
    });
    if (moved || operands[at].endsWith('!')) write(base, moved ?? address);
  }

  if (op === 'nop') return;
  if (op === 'ret') return machine.stop();
  if (op === 'b') return machine.jump(target);
  if (op.startsWith('b.')) return machine.branch(flags, target);
  if (/^[ct]bn?z$/.test(op)) return machine.branch(read(first), target);
  if (op === 'bl') return machine.callTable(target);
  if (op === 'blr') return machine.call(read(first));
  if (op === 'adr') return write(first, ENGINE);
  if (op === 'ldr' && others[0].startsWith('pc')) {
    return write(first, first[0] === 'x' ? constant(machine.literal(target)) : PUBLIC);
  }
  if (/^((ld|st)(u?r(s?[bh]|sw)?|p|1 \S+\],)|ld1r) /.test(text)) return access();
  if (op === 'mov' && !text.includes('[')) return write(first, read(others[0]));
  if (op === 'movz') return write(first, shifted(...others));
  if (op === 'movn') return write(first, constant(~shifted(...others).offset));
  if (op === 'movk') {
    const { offset } = read(first);
    if (offset === undefined) return write(first, mix(read(first)));
    const kept = offset & ~shifted('#0xffff', others[1]).offset;
    return write(first, constant(kept | shifted(...others).offset));
  }
  if (/^(add|sub)$/.test(op) && /^(x|[cfs]p)/.test(first)) {
    const term = times(shifted(...others.slice(1)), op === 'add' ? 1 : -1);
    return write(first, sum(read(others[0]), term));
  }
  if (op === 'eor')
    return write(first, others[0] === others[1] && !others[2] ? PUBLIC : xor(...all(others)));
  // With an immediate, a vector's `bic` and `orr` work in place.
  if (UPDATE.test(op) || (/^(bic|orr)$/.test(op) && others[0][0] === '#')) {
    return write(first, mix(...all(operands)));
  }
  if (COMPUTE.test(op)) return write(first, mix(...all(others)));
  if (/^(cset|csetm|csel|csinc|cneg|fcsel)$/.test(op))
    return write(first, mix(flags, ...all(others)));
  // TurboFan may test an xor for zero by comparing its two sides.
  if (op === 'cmp') return machine.set('flags', xor(...all(operands)));
  if (/^(cmn|tst|fcmp)$/.test(op)) return machine.set('flags', mix(...all(operands)));
  if (/^ccm[pn]$/.test(op)) return machine.set('flags', mix(flags, ...all(operands)));
  if (/^(adds|subs|ands)$/.test(op)) {
    machine.set('flags', mix(...all(others)));
    return write(first, mix(...all(others)));
  }
  if (/^([suf]div|fsqrt)$/.test(op)) {
    machine.check('division or root', mix(...all(others)));
    return write(first, mix(...all(others)));
  }
  throw new Error('No rule');
}

const numbered = (letter, ...numbers) => numbers.map((i) => letter + i);

export const arm64 = {
  name: 'arm64',
  step,
  stackPointer: 'sp',
  framePointer: 'fp',
  root: 'x26',
  instance: 'x7',
  integerParams: numbered('x', 0, 2, 3, 4, 5, 6),
  floatParams: numbered('v', 0, 1, 2, 3, 4, 5, 6, 7),
  results: ['x0', 'x1', 'v0'],
  paramsOfC: numbered('x', 0, 1, 2, 3, 4, 5),
  stackParams: { offset: 0, size: (count) => 16 * Math.ceil(count / 2) },
  jumpTable: { slot: 4, alignment: 32 },
  frameSetup: ['stp xzr, x26, [sp, #-16]!'],
  partsOf: (name) => [name],
  partFor: (_, name) => name,
  literal: (bytes) => `0x${bytes.slice(8, 16)}${bytes.slice(0, 8)}`,
};
