// Adds taint tracking to a wasm module, and keeps each of its own instructions as it is.
//
// Every byte of memory has a shadow byte, SHADOW higher up, and every local, global and place on
// the operand stack a shadow i32. A shadow is 1 if the value may depend on a secret. A result is
// secret if any operand is, which errs only toward reporting too much. Control flow spreads no
// taint, since a branch on a secret is itself reported. Only the marks of base/secret.h remove it.
// An instruction that is not listed here is an error.
import { toBytes } from './text.js';

export const SHADOW = 2 ** 30;
const PAGE = 65536;

const names = (list) => new RegExp(`\\.(${list.trim().split(/\s+/).join('|')})(_[su])?$`);
const UNARY = names(`eqz clz ctz popcnt abs neg not sqrt ceil floor trunc nearest splat bitmask
  any_true all_true extract_lane (wrap|extend|extadd|convert|trunc|reinterpret|promote|demote)\\w+`);
const BINARY = names(`add sub mul div rem and andnot or xor shl shr rotl rotr eq ne lt le gt ge min
  max pmin pmax copysign avgr shuffle swizzle replace_lane (add|sub|q15mulr)_sat (narrow|dot|extmul)_\\w+`);

/** Arithmetic whose time can depend on its operands, in processors or in engines' code for it. */
const VARIABLE_TIME = [
  [/^i\d+\.(div|rem)/, 'integer division'],
  [/^f\w+\.(div|sqrt)/, 'floating-point division or root'],
  [/^f\d+\.(min|max|convert_i64_u)|^i\d+\.trunc/, 'guarded floating-point step'],
];

/** How many bytes a load or store touches. */
function accessSize(op) {
  const [, type, bits = type, lanes = 1] = op.match(/^\D(\d+)\.\D+(\d+)?(?:x(\d))?/);
  return (bits * lanes) / 8;
}

const READ_SHADOW = {
  1: (at) => `i32.load8_u ${at}`,
  2: (at) => `i32.load16_u ${at} i32.const 0 i32.ne`,
  4: (at) => `i32.load ${at} i32.const 0 i32.ne`,
  8: (at) => `i64.load ${at} i64.const 0 i64.ne`,
  16: (at) => `v128.load ${at} v128.any_true`,
};
const writeShadow = (size, at) =>
  `i8x16.splat ${size === 16 ? `v128.store ${at}` : `v128.store${8 * size}_lane ${at} 0`}`;

const listed = (text, field) => text.match(`\\(${field} ([^)]*)\\)`)?.[1].split(' ') ?? [];
const signatureOf = (text) => ({
  params: listed(text, 'param').length,
  results: listed(text, 'result').length,
});
const range = (count) => Array.from({ length: count }, (_, i) => i);
const MOST_PARAMS = 16;

/** `module` has the signatures of functions and types, and collects the sites that are checked. */
function instrumentFunction(source, module) {
  const [header, ...lines] = source
    .replace(/\(;.*?;\)|;;.*/g, '')
    .trim()
    .slice(0, -1)
    .split('\n')
    .map((line) => line.trim());
  const name = header.split(' ')[1];
  // The added import moves every function's number.
  if (!name.startsWith('$')) throw new Error('The module must keep the names of its functions');
  const { params, results } = signatureOf(header);
  const locals = lines[0]?.startsWith('(local') ? lines.shift() : '';
  const out = [];
  const blocks = [];
  let depth = 0;
  let deepest = 0;

  // Shadows of the operand stack are locals, since its depth at each instruction is fixed.
  const top = (below = 0) => `$stack${depth - 1 - below}`;
  const push = (shadow) => {
    deepest = Math.max(deepest, ++depth);
    out.push(`${shadow} local.set ${top()}`);
  };
  const pop = (count) => {
    depth -= count;
    if (depth < 0) throw new Error(`Lost track of the operand stack in ${name}`);
  };
  const anyOf = (count) => range(count).map((i) => `local.get ${top(i)}${i ? ' i32.or' : ''}`);
  const check = (kind, below, op) => {
    const site = module.sites.push({ kind, op, in: name.slice(1) }) - 1;
    out.push(`local.get ${top(below)} if i32.const ${site} call $leak end`);
  };
  const { probes } = module;
  const probe = (kind, shadow, details) =>
    out.push(probes?.probe({ kind, in: name.slice(1), ...details }, shadow));
  const passResult = () => results && out.push(`local.get ${top()} global.set $passed0`);
  const saveOperands = (...temporaries) =>
    out.push(
      ...temporaries.map((temporary) => `local.set $${temporary}`).reverse(),
      ...temporaries.map((temporary) => `local.get $${temporary}`),
    );
  const shadowOf = (temporary) => `local.get $${temporary} i32.const ${SHADOW} i32.add`;

  function access(line, op) {
    const offset = Number(line.match(/offset=(\d+)/)?.[1] ?? 0);
    const at = `offset=${SHADOW + offset} align=1`;
    const size = accessSize(op);
    const hasValue = /store|_lane/.test(op);
    check('address', +hasValue, op);
    saveOperands('a', ...(hasValue ? [op.split('.')[0]] : []));
    out.push(line, 'local.get $a');
    if (op.includes('store')) {
      out.push(`local.get ${top()} ${writeShadow(size, at)}`);
      probe('store', `local.get ${top()}`);
      return pop(2);
    }
    out.push(READ_SHADOW[size](at), 'local.tee $b', hasValue ? `local.get ${top()} i32.or` : '');
    pop(1 + hasValue);
    push('');
    probe('load', 'local.get $b', { size });
    out.push(probes?.load('local.get $a', offset, size, 'local.get $b'));
  }

  function bulk(line, op) {
    const copies = op === 'memory.copy';
    check('length', 0, op);
    if (copies) check('address', 1, op);
    check('address', 2, op);
    saveOperands('a', 'b', 'i32');
    const from = copies ? shadowOf('b') : `local.get ${top(1)}`;
    out.push(line, `${shadowOf('a')} ${from} local.get $i32 ${op}`);
    pop(3);
  }

  function call(line, op) {
    if (op === 'call_indirect') {
      check('branch', 0, op);
      pop(1);
    }
    const callee = module.signatures.get(line.match(/\(type ([$\w]+)/)?.[1] ?? line.split(' ')[1]);
    for (const i of range(callee.params)) {
      if (callee.imported) check('argument to the host', i, op);
      out.push(`local.get ${top(i)} global.set $passed${callee.params - 1 - i}`);
    }
    out.push(probes?.call(line) ?? line);
    pop(callee.params);
    if (!callee.results) return;
    push(callee.imported ? 'i32.const 0' : 'global.get $passed0');
    probe('result', `local.get ${top()}`, { of: op === 'call' ? line.split('$')[1] : op });
  }

  function arithmetic(line, op) {
    const count = op === 'v128.bitselect' ? 3 : BINARY.test(op) ? 2 : UNARY.test(op) ? 1 : 0;
    if (count === 0) throw new Error(`No rule for "${line}" in ${name}`);
    const [, kind] = VARIABLE_TIME.find(([pattern]) => pattern.test(op)) ?? [];
    if (kind) for (const i of range(count)) check(kind, i, op);
    if (op.includes('swizzle')) check('swizzle index', 0, op);
    out.push(line, ...anyOf(count));
    pop(count);
    push('');
  }

  // LLVM gives a block a result only where no branch carries one: it ends a function.
  function control(line, op) {
    const labels = op.startsWith('br') ? line.match(/\d+/g).map(Number) : [];
    const targets = labels.map((label) => blocks.at(-1 - label));
    if (line.includes('(param') || targets.some((to) => !to || (to.results && to.op !== 'loop'))) {
      throw new Error(`No rule for a branch that carries a value, in ${name}`);
    }
    if (/^(if|br_if|br_table)$/.test(op)) {
      check('branch', 0, op);
      pop(1);
    }
    if (op === 'return') passResult();
    if (/^(block|loop|if)$/.test(op)) blocks.push({ op, depth, ...signatureOf(line) });
    if (op === 'else' || op === 'end') {
      const block = op === 'end' ? blocks.pop() : blocks.at(-1);
      if (!ended && depth !== block.depth + block.results) pop(Infinity);
      depth = block.depth + (op === 'end' ? block.results : 0);
      deepest = Math.max(deepest, depth);
    }
    ended = /^(br|br_table|return|unreachable)$/.test(op);
    out.push(line);
  }

  out.push(probes?.enter(name.slice(1)));
  probe('entry', 'i32.const 0');
  for (const i of range(params)) probe('param', `local.get $shadow${i}`);

  let ended = false; // by an instruction that nothing follows
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i];
    const [op, operand] = line.split(' ');
    if (/^(block|loop|if|else|end|br|br_if|br_table|return|unreachable)$/.test(op)) {
      control(line, op);
    } else if (op === 'nop' && lines[i + 1] === 'nop') {
      // DECLASSIFY(bytes, size)
      check('length', 0, 'DECLASSIFY');
      check('address', 1, 'DECLASSIFY');
      saveOperands('a', 'b');
      out.push(`${shadowOf('a')} i32.const 0 local.get $b memory.fill`);
      i++;
    } else if (op === 'nop') {
      // declassified(value)
      out.push(`i32.const 0 local.set ${top()}`);
    } else if (/^(local|global)\./.test(op)) {
      const [space, action] = op.split('.');
      out.push(line);
      if (action === 'get') push(`${op} $shadow${operand}`);
      else out.push(`local.get ${top()} ${space}.set $shadow${operand}`);
      if (action === 'set') pop(1);
    } else if (op.endsWith('.const')) {
      push(`${line} i32.const 0`);
    } else if (op === 'drop') {
      out.push(line);
      pop(1);
    } else if (op === 'select') {
      check('select', 0, op);
      out.push(`local.tee $a ${line} local.get ${top(2)} local.get ${top(1)} local.get $a select`);
      pop(3);
      push('');
    } else if (op === 'memory.grow') {
      // The real memory has its full size from the start.
      check('length', 0, op);
      out.push('local.set $a global.get $pages');
      out.push('global.get $pages local.get $a i32.add global.set $pages');
    } else if (op === 'memory.copy' || op === 'memory.fill') bulk(line, op);
    else if (/\.(load|store)/.test(op)) access(line, op);
    else if (op === 'call' || op === 'call_indirect') call(line, op);
    else arithmetic(line, op);
  }
  if (!ended) passResult();

  return [
    header,
    locals,
    '(local $a i32) (local $b i32) (local $active v128)',
    ...['i32', 'i64', 'f32', 'f64', 'v128'].map((type) => `(local $${type} ${type})`),
    ...range(params + listed(locals, 'local').length).map((i) => `(local $shadow${i} i32)`),
    ...range(deepest).map((i) => `(local $stack${i} i32)`),
    ...range(params).map((i) => `global.get $passed${i} local.set $shadow${i}`),
    ...out,
    ')',
  ].join('\n');
}

/**
 * Takes a module as `toText` writes it. The result imports `check.leak(site)`, an index into
 * `sites`. It exports `pages`, the size that its own memory would have, and `passed0`, `passed1`...,
 * the shadows of a call's arguments and then of its result. `probes`, if given, add their notes.
 */
export function instrument(text, probes) {
  const fields = text
    .trim()
    .slice(0, -1)
    .split(/\n(?= {2}\()/)
    .slice(1);
  const module = { signatures: new Map(), sites: [], probes };
  for (const field of fields) {
    const type = field.match(/^ {2}\(type (?:\(;)?([$\w]+)/);
    if (type) module.signatures.set(type[1], signatureOf(field));
    const [, imported, id, index] =
      field.match(/^ {2}(\(import .*)?\(func (\S+) \(type ([$\w]+)/) ?? [];
    if (id) module.signatures.set(id, { ...module.signatures.get(index), imported });
  }
  const counter = (name, value = 0) =>
    `(global $${name} (export "${name}") (mut i32) (i32.const ${value}))`;
  const added = range(MOST_PARAMS).map((i) => counter(`passed${i}`));
  const rewritten = fields.map((field) => {
    const [kind, id] = field.trim().split(' ');
    if (kind === '(func') return instrumentFunction(field, module);
    if (kind === '(global') added.push(counter(`shadow${id}`));
    if (kind !== '(memory') return field;
    added.push(counter('pages', field.match(/\) (\d+)/)[1]));
    return `(memory ${(2 * SHADOW) / PAGE})`;
  });
  const leak = '(import "check" "leak" (func $leak (param i32)))';
  const bytes = toBytes(['(module', leak, ...rewritten, ...added, probes?.fields, ')'].join('\n'));
  return { module: new WebAssembly.Module(bytes), sites: module.sites };
}
