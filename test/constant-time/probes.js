// What `instrument` adds to a module for test/machine-code: notes of where values were secret.
//
// A probe's notes are two sets of functions, a bit for each: those that were on the call stack when
// its value was public, and those when it was secret. Each byte that is loaded has a note as well.

/** Both lie between a module's own memory and its shadow. */
const PROBE_NOTES = 2 ** 28;
const LOAD_NOTES = 2 ** 29;
const SET_BYTES = 16;

export const SAW_PUBLIC = 1;
export const SAW_SECRET = 2;

export class Probes {
  /** Each probe's `kind`, and the function that it is `in`. */
  list = [];
  #functions = [];

  fields = `(global $callers (mut v128) (v128.const i64x2 0 0))
    (func $note_probe (param $at i32) (param $shadow i32) (param $active v128)
      (local.set $at (i32.add (local.get $at) (i32.mul (local.get $shadow) (i32.const ${SET_BYTES}))))
      (v128.store (local.get $at) (v128.or (v128.load (local.get $at)) (local.get $active))))
    (func $note_load (param $at i32) (param $size i32) (param $shadow i32)
      (loop
        (i32.store8 (local.get $at) (i32.or (i32.load8_u (local.get $at))
          (select (i32.const ${SAW_SECRET}) (i32.const ${SAW_PUBLIC}) (local.get $shadow))))
        (local.set $at (i32.add (local.get $at) (i32.const 1)))
        (br_if 0 (local.tee $size (i32.sub (local.get $size) (i32.const 1))))))`;

  /** Code for the start of a function. */
  enter(name) {
    const bit = BigInt(this.#functions.push(name) - 1);
    if (bit >= 8 * SET_BYTES) throw new Error('The module has more functions than a note has bits');
    const self = `v128.const i64x2 ${BigInt.asUintN(64, 1n << bit)} ${(1n << bit) >> 64n}`;
    return `global.get $callers ${self} v128.or local.set $active`;
  }

  /** Code for a call. The host's calls find no callers, since each call puts them back. */
  call = (line) =>
    `global.get $callers local.set $v128 local.get $active global.set $callers
    ${line} local.get $v128 global.set $callers`;

  /** Code that notes the value of the code `shadow`. */
  probe(details, shadow) {
    const at = PROBE_NOTES + 2 * SET_BYTES * (this.list.push(details) - 1);
    return `i32.const ${at} ${shadow} local.get $active call $note_probe`;
  }

  /** The same for the bytes of a load. */
  load = (address, offset, size, shadow) =>
    `${address} i32.const ${LOAD_NOTES + offset} i32.add i32.const ${size} ${shadow} call $note_load`;

  /** Views of the notes of an instance. */
  notesIn = ({ memory, pages }) => ({
    probes: new Uint8Array(memory.buffer, PROBE_NOTES, 2 * SET_BYTES * this.list.length),
    loads: new Uint8Array(memory.buffer, LOAD_NOTES, pages.value * 65536),
  });

  /** What probe `i` saw while the function `name` was on the call stack. */
  seen({ probes }, i, name) {
    const bit = this.#functions.indexOf(name);
    const has = (set) => (probes[(2 * i + set) * SET_BYTES + (bit >> 3)] >> (bit & 7)) & 1;
    return has(0) * SAW_PUBLIC + has(1) * SAW_SECRET;
  }
}
