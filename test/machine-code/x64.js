// What V8's x86-64 instructions do with secrets. One that is not listed here is an error.
import { any, number } from './listing.js';
import { constant, ENGINE, low, mix, PUBLIC, sum, times, xor } from './values.js';

const MOVE = any('mov[lq] vmov(aps|apd|dqu|ups|d|q)');
/** These write all of their first operand from the others, and leave the flags. */
const COMPUTE = any(`mov[sz]x[bwl][lq] vmov(ddup|[lh]ps|lhps|mskps) vbroadcastss
  v(add|sub|mul|cmp)pd v(and|andn|or|xor|shuf)p[sd] vcvt(dq2pd|tsd2siq?)
  vp(abs|add|addus|sub|cmpeq|cmpgt|max[su]|min[su]|sign|sll|sr[la]|extr|insr|broadcast)[bwdq]
  vp(and|andn|or|xor|alignr|maddwd|mulld|shuf[bd]|ack[su]s(wb|dw)|unpck[lh](bw|wd|dq|qdq))
  vpmov[sz]x(bw|wd|dq)`);
/** With one register as both sources, these give a constant. */
const CLEARS = any('xor[lq] xorpd vpxor vxorp[sd] vpcmpeqd');

const SIZES = [
  [/^mov[sz]xb|^(mov|cmp|test)b$|^vp(insr|extr|broadcast)b$/, 1],
  [/^mov[sz]xw|^(mov|cmp|test)w$|^vp(insr|extr|broadcast)w$/, 2],
  [/^movsxl|^[^v].*l$|^v(movd|broadcastss|p(insr|extr|broadcast)d|cvtlsi2sd)$/, 4],
  [
    /^[^v]|^v[^p].*sd$|^v(movq|movddup|mov[lh]ps|p(insr|extr|broadcast)q|pmov[sz]x\w+|cvtdq2pd|cvttsd2siq?)$/,
    8,
  ],
  [/^v/, 16],
];

const OPERAND =
  any(`r([a-d]x|[sd]i|[sb]p) r(8|9|1[0-5])l? ([a-d]|[sd]i)l xmm\\d+ -?(0x[\\da-f]+|\\d+)
  \\(nil\\) \\[[\\w*+-]+\\]`);
const CONDITION = '(n?[acosz]|[gl]e?|p[eo])';
const [JUMP, SET, CMOV] = [`j${CONDITION}`, `set${CONDITION}l`, `cmov${CONDITION}[lq]`].map(any);
const BYTE_REGISTER = /^(?:([a-d])l|([sd]i)l|(r\d+)l)$/;

function step({ text, address, bytes }, machine) {
  if (text === 'rep stosl') {
    // Liftoff clears a new frame, whose slots count as public already.
    machine.check('address', mix(...['rax', 'rcx', 'rdi'].map(machine.get)));
    for (const name of ['rcx', 'rdi']) machine.set(name, PUBLIC);
    return;
  }
  const comment = / <\+\w+>$| \(jump table\)$|, ?\((lt|le|eq|neq)\)$/;
  const [op, ...operands] = text.replace(comment, '').split(/, ?| /);
  if (!operands.every((operand) => OPERAND.test(operand))) throw new Error('No rule');
  const [first, ...others] = operands;
  const size = SIZES.find(([pattern]) => pattern.test(op))[1];

  // A register's low byte or low double is kept apart, as it is written with stale bits above it.
  const wholeOf = (name) => name.replace(BYTE_REGISTER, (_, a, si, r) => r ?? `r${si ?? `${a}x`}`);
  const isLow = (name) =>
    name[0] === 'x'
      ? /^v(movq|[^p].*sd|cvttsd2siq?)$/.test(op)
      : size === 1 || BYTE_REGISTER.test(name);
  const addressOf = (operand) =>
    sum(
      ...operand.match(/-?[\w*]+/g).map((term) => {
        const [name, scale = 1] = term.split('*');
        return name === 'rip'
          ? constant(address + bytes.length / 2)
          : times(read(name, true), +scale);
      }),
    );
  function read(operand, whole = false) {
    if (operand[0] === '[') {
      if (!operand.startsWith('[rip')) return machine.load(addressOf(operand), size);
      const { offset } = addressOf(operand.replace(/\+(\w+)/, (_, by) => `+${by | 0}`));
      return size === 8 ? constant(machine.literal(Number(offset))) : PUBLIC;
    }
    if (operand === '(nil)') return constant(0);
    if (/^-?\d/.test(operand)) return constant(number(operand));
    if (!whole && isLow(operand)) return machine.get(`${wholeOf(operand)}.low`);
    return machine.get(operand);
  }
  function write(operand, value) {
    if (operand[0] === '[') return machine.store(addressOf(operand), size, value);
    const name = wholeOf(operand);
    machine.set(name, name === operand ? value : mix(value, machine.get(name)));
    machine.set(`${name}.low`, mix(value));
  }
  const readAll = (some) => some.map((operand) => read(operand));
  const moveStack = (by) => machine.set('rsp', sum(read('rsp'), constant(by)));
  const flags = machine.get('flags');

  if (op === 'nop') return;
  if (op === 'retl' || op === 'ret') return machine.stop();
  if (op === 'jmp' && /^0x/.test(first)) return machine.jump(Number(first));
  if (JUMP.test(op)) return machine.branch(flags, Number(first));
  if (op === 'call') {
    return /^0x/.test(first) ? machine.callTable(Number(first)) : machine.call(read(first));
  }
  if (op === 'push') {
    const value = read(first);
    moveStack(-8);
    return write('[rsp]', value);
  }
  if (op === 'pop') {
    write(first, read('[rsp]'));
    return moveStack(8);
  }
  // Aligning the stack for a call of C only moves the slots that are yet to be written.
  if (text === 'andq rsp,0xf0') return;
  if (MOVE.test(op)) return write(first, size === 4 ? low(read(others[0])) : read(others[0]));
  if (op === 'leaq')
    return write(first, others[0].startsWith('[rip') ? ENGINE : addressOf(others[0]));
  if (op === 'leal') return write(first, mix(addressOf(others[0])));
  if (CLEARS.test(op) && operands.at(-1) === operands.at(-2)) {
    if (/^xor[lq]$/.test(op)) machine.set('flags', PUBLIC);
    return write(first, constant(0));
  }
  if (op === 'vmovsd' && others.length === 1) return write(first, mix(read(others[0])));
  if (/^v(add|sub|mul|div|cmp|mov|sqrt|round|cvt[lq]si2)sd$/.test(op)) {
    // The upper lane is copied from the first source.
    const value = mix(...readAll(/add|sub|mul|div|cmp/.test(op) ? others : others.slice(1)));
    if (/div|sqrt/.test(op)) machine.check('division or root', value);
    write(first, mix(value, read(others[0], true)));
    return machine.set(`${first}.low`, value);
  }
  if (COMPUTE.test(op) || /^mov[bw] \[/.test(text)) return write(first, mix(...readAll(others)));
  if (/^(not[lq]|xorpd)$/.test(op)) return write(first, mix(...readAll(operands)));
  if (SET.test(op)) return write(first, flags);
  if (CMOV.test(op)) return write(first, mix(flags, ...readAll(operands)));
  if (/^cdq[lq]$/.test(op)) return write('rdx', mix(read('rax')));
  if (/^(cmp[bwlq]?|test[bwlq]?|vucomisd)$/.test(op)) {
    // TurboFan may test an xor for zero by comparing its two sides.
    return machine.set('flags', (op.startsWith('cmp') ? xor : mix)(...readAll(operands)));
  }
  if (/^v(div|sqrt)pd$/.test(op)) {
    machine.check('division or root', mix(...readAll(others)));
    return write(first, mix(...readAll(others)));
  }

  // The rest set the flags from their result. Some leave a flag as it was, or may.
  const result = (value, targets, keepsFlags) => {
    for (const target of targets) write(target, value);
    machine.set('flags', keepsFlags ? mix(value, flags) : mix(value));
  };
  if (op === 'addq') return result(sum(...readAll(operands)), [first]);
  if (op === 'subq') return result(sum(read(first), times(read(others[0]), -1)), [first]);
  if (/^xor[lq]$/.test(op)) return result(xor(...readAll(operands)), [first]);
  if (/^(add|sub|and|or|xor|neg)[lq]?$/.test(op)) return result(mix(...readAll(operands)), [first]);
  if (/^(sh[lr]|sar)[lq] .*, ?[1-9]\d*$/.test(text)) return result(mix(read(first)), [first]);
  if (/^(popcnt|[lt]zcnt)[lq]$/.test(op)) return result(mix(...readAll(others)), [first]);
  if (/^i?div[lq]$/.test(op)) {
    const value = mix(...readAll([first, 'rax', 'rdx']));
    machine.check('division or root', value);
    return result(value, ['rax', 'rdx'], true);
  }
  if (/^i?mul[lq]$/.test(op) && others.length === 0) {
    return result(mix(...readAll([first, 'rax'])), ['rax', 'rdx'], true);
  }
  if (/^(imul|sh[lr]|sar|ro[lr])[lq]$/.test(op)) {
    return result(mix(...readAll(operands.slice(-2))), [first], true);
  }
  throw new Error('No rule');
}

export const x64 = {
  name: 'x64',
  step,
  stackPointer: 'rsp',
  framePointer: 'rbp',
  root: 'r13',
  instance: 'rsi',
  integerParams: ['rax', 'rdx', 'rcx', 'rbx', 'r9'],
  floatParams: ['xmm1', 'xmm2', 'xmm3', 'xmm4', 'xmm5', 'xmm6'],
  results: ['rax', 'rdx', 'xmm1'],
  paramsOfC: ['rdi', 'rsi', 'rdx', 'rcx', 'r8', 'r9'],
  /** Where the parameters that get no register start, and how many bytes `count` of them take. */
  stackParams: { offset: 8, size: (count) => 8 * count },
  jumpTable: { slot: 8, alignment: 64 },
  /** What the builtin that starts a Liftoff frame does. It ends with the frame's type and two pointers. */
  frameSetup: ['push rbp', 'movq rbp,rsp', 'push 0', 'push rsi', 'push r13'],
  /** The names under which a write of a whole register is kept. */
  partsOf: (name) => [name, `${name}.low`],
  partFor: (type, name) => (type === 'f64' ? `${name}.low` : name),
  literal: (bytes) => `0x${Buffer.from(bytes.slice(0, 16), 'hex').reverse().toString('hex')}`,
};
