// Takes one key through its life in a wasm module, with every secret tracked.
import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { Binding, NO_HOST } from '../../ts/engine/binding.ts';
import * as abi from '../../ts/generated/abi.ts';
import { instrument, SHADOW } from './instrument.js';
import { moduleOf, shippedBytes, shippedText, wasmBuilds } from './shipped.js';

const ignore = () => {};

/** Its units stay as they are while they are in store, and are all secret once they come back. */
function start(module, set, leak, secret) {
  const units = [];
  const unitAt = (address) =>
    new Uint8Array(exports.memory.buffer, address, binding.layout.unitBytes);
  const host = {
    ...NO_HOST,
    give: (address) => units.push(unitAt(address).slice()),
    take(address) {
      if (units.length === 0) return 0;
      unitAt(address).set(units.pop());
      secret(unitAt(address));
      return 1;
    },
  };
  const { exports } = new WebAssembly.Instance(module, { host, check: { leak } });
  const binding = new Binding(set, exports, moduleOf(set).sets.indexOf(set));
  if (binding.layout.constant.length > 0) {
    binding.run(abi.JOB_DERIVE_CONSTANT);
    binding.run(abi.JOB_LOAD_CONSTANT);
  }
  return binding;
}

/** The same key each time, in the form that a module imports. */
export function expandedKey(set) {
  const binding = start(new WebAssembly.Module(shippedBytes(set, 'simd')), set, ignore, ignore);
  for (const job of [abi.JOB_GENERATE, abi.JOB_EXPORT_PRIVATE]) binding.run(job);
  return binding.layout.encodedPrivate;
}

/**
 * Every call that handles a secret. `secret(region)` follows each write of one, and `after(step)`
 * each call. Returns all that the host is shown.
 */
function exercise(binding, lean, signatures, secret, after) {
  const { wasm } = binding;
  const { seed, encodedPrivate: expanded, encodedPublic, privateKey } = binding.layout;
  const shown = [];
  const show = (bytes) => shown.push(createHash('sha256').update(bytes).digest('hex'));
  const call = (step, name, ...args) => {
    const status = wasm[name](...args);
    after(step, name);
    shown.push(status);
    return status;
  };
  const run = (step, job) => {
    for (let slice = 0; ; slice++) {
      const status = call(step, 'run', job, slice);
      if (status <= 0) return status;
    }
  };
  const sign = (step, message, hedged, name = 'sign') => {
    if (binding.layout.salt.length > 0) {
      secret(privateKey);
      secret(seed.fill(message + 1));
      run(step, abi.JOB_MAKE_SALT);
    }
    binding.begin(undefined, 0);
    binding.absorb(`message ${message}`);
    wasm.finish(0);
    secret(privateKey);
    if (hedged) secret(seed.fill(message + 1));
    const attempts = call(step, name, +hedged);
    if (hedged) expect(attempts).toBeGreaterThan(0);
    show(binding.signatures[0]);
  };

  if (lean) {
    expanded.set(expandedKey(binding.name));
    secret(expanded);
  } else secret(seed.fill(7));
  run('generate', lean ? abi.JOB_IMPORT_PRIVATE : abi.JOB_GENERATE);
  run('export public', abi.JOB_EXPORT_PUBLIC);
  show(encodedPublic);
  for (let i = 0; i < signatures; i++) sign('sign', i, i !== 1);
  if (binding.layout.unitBytes > 0) {
    // Few enough that the store runs out on the way.
    secret(seed.fill(9));
    call('presign', 'presign', Math.ceil(signatures / 2), 0, 0);
    for (let i = 0; i < signatures; i++) sign('sign presigned', i, true, 'sign_presigned');
  }
  if (expanded.length > 0) {
    run('export expanded', abi.JOB_EXPORT_PRIVATE);
    const honest = expanded.slice();
    // Damage to s1, to t0 and to tr, or to Falcon's f and F, and then none.
    for (const at of [128, honest.length - 1, 64, undefined]) {
      expanded.set(honest);
      if (at) expanded[at] = at === 128 ? 0xff : ~honest[at];
      secret(expanded);
      run('import expanded', abi.JOB_IMPORT_PRIVATE);
    }
    sign('sign', signatures, true);
  }
  wasm.wipe();
  after('wipe', 'wipe');
  return shown;
}

/** What the module itself shows the host, to compare with its instrumented form. */
function runPlain(set, backend, signatures) {
  const binding = start(new WebAssembly.Module(shippedBytes(set, backend)), set, ignore, ignore);
  return exercise(binding, backend.endsWith('lean'), signatures, ignore, ignore);
}

/** Runs a module that was instrumented with `probes`, and gives their notes. */
export function runProbed(module, probes, set, build, signatures) {
  const secret = ({ buffer, byteOffset, length }) =>
    Buffer.from(buffer, SHADOW + byteOffset, length).fill(1);
  const binding = start(module, set, ignore, secret);
  const notes = probes.notesIn(binding.wasm);
  notes.probes.fill(0); // setting up comes before any secret
  exercise(binding, build.endsWith('lean'), signatures, secret, ignore);
  return notes;
}

const instrumented = new Map();

/**
 * `leaks` lists each use of a secret that could show in the time taken. `residue` lists each place
 * where a call left something that derives from one, outside the regions that hold the key.
 * `edit` changes the module's text first.
 */
export function runTracked(set, backend, signatures, edit = (text) => text) {
  const text = edit(shippedText(set, backend));
  if (!instrumented.has(text)) instrumented.set(text, instrument(text));
  const { module, sites } = instrumented.get(text);
  const leaks = new Set();
  const residue = new Set();
  const secret = (region) => shadowOf(region).fill(1);
  const binding = start(module, set, (site) => leaks.add(sites[site]), secret);
  const { memory, pages, passed0, passed1 } = binding.wasm;
  const shadowOf = ({ byteOffset, length }) =>
    Buffer.from(memory.buffer, SHADOW + byteOffset, length);
  const shadow = shadowOf({ byteOffset: 0, length: pages.value * 65536 });
  let keyIsSecret;

  const after = (step, name) => {
    if (name !== 'wipe' && passed0.value) leaks.add({ kind: 'status', in: step });
    passed0.value = passed1.value = 0;
    if (step === 'generate') keyIsSecret = shadowOf(binding.layout.privateKey).includes(1);
    const holders = [
      binding.layout.privateKey,
      ...(step === 'export expanded' ? [binding.layout.encodedPrivate] : []),
    ];
    for (let at = shadow.indexOf(1); at >= 0; at = shadow.indexOf(1, at)) {
      const holds = ({ byteOffset, length }) => at >= byteOffset && at < byteOffset + length;
      const holder = step !== 'wipe' && holders.find(holds);
      const end = holder ? holder.byteOffset + holder.length : shadow.indexOf(0, at);
      if (!holder) residue.add(`${step} leaves ${end - at} bytes at ${at}`);
      at = end;
    }
  };
  const shown = exercise(binding, backend.endsWith('lean'), signatures, secret, after);
  return { leaks: [...leaks], residue: [...residue], keyIsSecret, shown };
}

export function testShipped(sets, signatures) {
  const withLean = ([set, backend]) => [
    [set, backend],
    ...(moduleOf(set).lean ? [[set, `${backend} lean`]] : []),
  ];
  it.each(wasmBuilds(sets).flatMap(withLean))(
    'the wasm of %s, %s, neither shows nor leaves a secret',
    (set, backend) => {
      expect(runTracked(set, backend, signatures)).toEqual({
        leaks: [],
        residue: [],
        keyIsSecret: true,
        shown: runPlain(set, backend, signatures),
      });
    },
  );
}
