// Follows secrets along every path through one function's machine code, until nothing changes.
//
// A result is secret if any operand is. Secrets enter by parameters, loads and the results of
// calls, which `secrets.js` has sorted. A register that the function has not written is secret too.
import { constant, ENGINE, join, MARK, mix, PUBLIC, SECRET, sum } from './values.js';

// Facts of the V8 that `engines.js` asks for.
const MEMORY_START = 0x1fn; // the instance's field that points to the module's memory
const TABLES_ALIGNMENT = 4096; // a module's code starts with jumps to its functions, then to builtins
const BUILTIN_SLOT = 16;
const BUILTINS = {
  ...Array(12).fill('trap'),
  20: 'tier up',
  21: 'frame setup',
  48: 'stack guard',
  49: 'loop stack guard', // keeps every register
  65: 'call feedback',
};

const FILLER = /^(nop$|constant)/;

const isInteger = ({ type }) => /^i(32|64)$/.test(type);

// A state maps the name of a register, or the offset of four bytes of the frame, to a value.
const isRegister = (key) => typeof key === 'string';
const valueIn = (state, key) => state.get(key) ?? (isRegister(key) ? SECRET : PUBLIC);
function slotsOf({ offset }, size) {
  const first = Number(offset) & ~3;
  return Array.from(
    { length: Math.ceil((Number(offset) + size - first) / 4) },
    (_, i) => first + 4 * i,
  );
}

/** Returns whether `state` changed. */
function merge(state, other) {
  let changed = false;
  for (const key of new Set([...state.keys(), ...other.keys()])) {
    const value = join(valueIn(state, key), valueIn(other, key));
    changed ||= value !== valueIn(state, key);
    state.set(key, value);
  }
  return changed;
}

/**
 * `code` is a function from `listing.js`. `helpers` maps the address of each of V8's C functions
 * to its rule. Returns the `leaks`, what is `stored` at each position of the wasm, and the C
 * functions that it `calls`.
 */
export function follow(processor, code, { functions, isPublicAt, markAddress }, helpers) {
  const { instructions } = code;
  const { stackPointer, framePointer, root, integerParams, floatParams, stackParams } = processor;
  const wasmFunction = (index) => functions[index - functions[0].index];
  const indexAt = new Map(instructions.map(({ address }, i) => [address, i]));
  const leaks = new Map();
  const reached = new Set();
  const calls = new Set();
  const stored = new Map();
  let state = new Map();
  let instruction;
  let goesOn;
  let lastChecked; // On Arm a store has no position, but the trap of its bounds check does.

  // V8 gives a position without its function, so it may be that of any function that was inlined.
  const sources = [code.index, ...code.inlined].map(wasmFunction);
  function loadsSecret({ base, offset }, size) {
    const { position } = instruction;
    if (base === 'memory' && offset !== undefined && isPublicAt(Number(offset), size)) return false;
    if (position === undefined) return true;
    const loads = sources.flatMap(({ loads }) =>
      loads.filter((load) => load.position === position && load.size === size),
    );
    if (loads.length === 0) throw new Error('The wasm has no such load');
    return !loads.every((load) => load.isPublic(code.name));
  }

  /** Where each parameter is passed: in a register, or at an offset from the first on the stack. */
  function placesOf({ params }) {
    const [integers, floats] = [params.filter(isInteger), params.filter((p) => !isInteger(p))];
    if (floats.length > floatParams.length) throw new Error('No rule for so many parameters');
    return [
      ...integers.map((param, i) => [param, integerParams[i] ?? 8 * (i - integerParams.length)]),
      ...floats.map((param, i) => [param, floatParams[i]]),
    ];
  }
  const setWhole = (name, value) =>
    processor.partsOf(name).forEach((part) => void state.set(part, value));

  function returnWith(result, stackBytes = 0) {
    for (const key of state.keys()) {
      if (isRegister(key) && ![stackPointer, framePointer, root].includes(key)) state.delete(key);
    }
    for (const name of processor.results) setWhole(name, result);
    state.set(stackPointer, sum(state.get(stackPointer), constant(stackBytes)));
  }

  function callWasm(callee) {
    if (callee.ran === false) machine.check('call of a function that is not checked', SECRET);
    const places = placesOf(callee);
    for (const [param, place] of places.filter(([param]) => param.isPublic(code.name))) {
      const onStack = () =>
        machine.load(sum(state.get(stackPointer), constant(place)), param.type.slice(1) / 8);
      machine.check(
        'argument that must be public',
        isRegister(place) ? machine.get(processor.partFor(param.type, place)) : onStack(),
      );
    }
    const results = sources.flatMap(({ results }) =>
      results.filter(({ of }) => of === callee.name),
    );
    const isPublic = results.length > 0 && results.every((result) => result.isPublic(code.name));
    returnWith(
      isPublic ? PUBLIC : SECRET,
      stackParams.size(places.filter(([, place]) => !isRegister(place)).length),
    );
  }

  function callBuiltin(index) {
    const name = BUILTINS[index];
    if (!name) throw new Error(`No rule for V8's builtin ${index}`);
    if (name === 'trap') machine.stop();
    else if (name === 'frame setup') {
      for (const text of processor.frameSetup) processor.step({ text }, machine);
    } else if (name === 'call feedback') {
      machine.check('argument to the engine', mix(...integerParams.slice(0, 3).map(machine.get)));
      returnWith(ENGINE);
    } else if (name !== 'loop stack guard') returnWith(SECRET);
  }

  const entries = new Map();
  const pending = new Set();
  function flowTo(i) {
    if (i === undefined) throw new Error('A jump leaves the function');
    if (!entries.has(i)) entries.set(i, new Map(state));
    else if (!merge(entries.get(i), state)) return;
    pending.add(i);
  }

  /** What a processor's rules may do. */
  const machine = {
    get: (name) => valueIn(state, name),
    set: (name, value) => void state.set(name, value),
    check(kind, value) {
      if (value !== SECRET) return;
      const { offset, text } = instruction;
      leaks.set(offset + kind, { kind, in: code.name, at: `${offset}: ${text}` });
    },
    literal(address) {
      const i = instructions.findLastIndex((other) => other.address <= address);
      const bytes = instructions[i].bytes + (instructions[i + 1]?.bytes ?? '');
      return processor.literal(bytes.slice(2 * (address - instructions[i].address)));
    },
    load(address, size) {
      machine.check('address', address);
      const { base, offset } = address;
      if (base === 'memory' || instruction.position !== undefined) {
        if (!['memory', 'number', 'secret'].includes(base))
          throw new Error('Lost track of the memory');
        if (base === 'memory' && Number(offset) === markAddress) return MARK;
        return loadsSecret(address, size) ? SECRET : PUBLIC;
      }
      if (base === 'frame' && offset !== undefined) {
        return slotsOf(address, size)
          .map((slot) => valueIn(state, slot))
          .reduce(join);
      }
      if (base === 'instance' && offset === MEMORY_START) return { base: 'memory', offset: 0n };
      return base === 'engine' || (base === 'instance' && offset !== undefined) ? ENGINE : SECRET;
    },
    store(address, size, value) {
      machine.check('address', address);
      if (address.base === 'frame' && address.offset !== undefined) {
        for (const slot of slotsOf(address, size)) {
          state.set(slot, size < 4 ? mix(value, valueIn(state, slot)) : value);
        }
      } else if (address.base === 'memory') {
        const position = instruction.position ?? lastChecked;
        stored.set(position, mix(value, stored.get(position)));
      } else if (address !== SECRET) machine.check('store that is not followed', value);
    },
    stop() {
      goesOn = false;
    },
    jump(address) {
      flowTo(indexAt.get(address));
      machine.stop();
    },
    branch(condition, address) {
      machine.check('branch', condition);
      flowTo(indexAt.get(address));
      lastChecked = instructions[indexAt.get(address)].source;
    },
    callTable(address) {
      const offset = address % TABLES_ALIGNMENT;
      const slot = offset / processor.jumpTable.slot;
      if (slot < functions.length) return callWasm(functions[slot]);
      const { slot: size, alignment } = processor.jumpTable;
      const start = Math.ceil((functions.length * size) / alignment) * alignment;
      callBuiltin((offset - start) / BUILTIN_SLOT);
    },
    call(target) {
      machine.check('branch', target);
      if (target.offset === undefined) return callWasm({ name: 'call_indirect', params: [] });
      calls.add(target.offset);
      const helper = helpers.get(target.offset);
      const params = processor.paramsOfC.map(machine.get);
      machine.check(
        'argument to the engine',
        helper ? mix(...helper.public.map((i) => params[i])) : SECRET,
      );
      returnWith(mix(...(helper?.operands ?? []).map((i) => params[i])));
    },
  };

  state.set(stackPointer, { base: 'frame', offset: 0n });
  state.set(root, ENGINE);
  state.set(processor.instance, { base: 'instance', offset: 0n });
  for (const [param, place] of placesOf(sources[0])) {
    const value = param.isPublic() ? PUBLIC : SECRET;
    if (isRegister(place)) setWhole(place, value);
    else machine.store({ base: 'frame', offset: stackParams.offset + place }, 8, value);
  }

  /** Code that no path reaches, such as a trap that a signal leads to, starts with nothing public. */
  function startUnreached() {
    state = new Map();
    const i = instructions.findIndex((other) => !reached.has(other) && !FILLER.test(other.text));
    if (i >= 0) flowTo(i);
    return i >= 0;
  }

  flowTo(0);
  while (pending.size > 0 || startUnreached()) {
    let i = Math.min(...pending);
    pending.delete(i);
    state = new Map(entries.get(i));
    lastChecked = undefined;
    for (goesOn = true; goesOn; ) {
      instruction = instructions[i];
      reached.add(instruction);
      try {
        processor.step(instruction, machine);
      } catch (cause) {
        throw new Error(`${cause.message}, at "${instruction.text}" in ${code.name}`, { cause });
      }
      if (goesOn && entries.has(++i)) machine.jump(instructions[i].address);
    }
  }
  return { leaks: [...leaks.values()], stored, calls: [...calls] };
}
