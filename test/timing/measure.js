// Times the targets of a harness. This runs in the engine under test, so it uses nothing of Node's.
import { compare, THRESHOLD } from './statistics.js';

const CLASSES = ['random', 'fixed', 'zeros', 'largest']; // as in harness.h

/** The share of a target's time in which the engine optimises it, and no call counts. */
const WARM_UP = 0.15;

/** Fewer would leave a crop too small for a t-test, and more would take too much memory. */
const [LEAST_CALLS, MOST_CALLS] = [1000, 20_000_000];

const NANOSECONDS = 1e6; // in a millisecond

/** Times are blurred by this step of the clock, or a crop of one value would seem free of noise. */
const TICK = 10;

/** Marsaglia's xorshift, from a fixed seed. */
let state = 2463534242;
function nextWord() {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return state;
}

/** The times of each class, in nanoseconds. Nothing branches on a class until the end. */
function sample(wasm, target, calls) {
  const [prepare, call] = [wasm[`prepare ${target}`], wasm[`time ${target}`]];
  const classes = Uint8Array.from({ length: calls }, () => nextWord() >>> 30);
  const counts = new Uint8Array(calls);
  const times = new Float64Array(calls);
  for (let i = 0; i < calls; i++) {
    wasm.choose(classes[i], nextWord());
    prepare();
    const start = performance.now();
    counts[i] = call();
    times[i] = (performance.now() - start) * NANOSECONDS + (nextWord() / 2 ** 32) * TICK;
  }
  return CLASSES.map((_, which) => times.filter((_, i) => counts[i] && classes[i] === which));
}

/** Runs a target for a while, and gives the best rate that it reached, in calls a second. */
function warmUp(wasm, target, seconds) {
  const calls = 16;
  sample(wasm, target, 1); // which may make keys
  let least = Infinity;
  for (const end = performance.now() + 1000 * seconds; performance.now() < end; ) {
    const start = performance.now();
    sample(wasm, target, calls);
    least = Math.min(least, performance.now() - start);
  }
  return (1000 * calls) / least;
}

function nanosecondsPerStep(wasm) {
  const steps = 100_000;
  const times = Array.from({ length: 100 }, () => {
    const start = performance.now();
    wasm.delay(steps);
    return performance.now() - start;
  });
  return (Math.min(...times) * NANOSECONDS) / steps;
}

/** Plants a delay of `limit`. The noise may have grown since, so one that is missed is doubled. */
function confirm(wasm, target, calls, limit) {
  const step = nanosecondsPerStep(wasm);
  for (let factor = 1; ; factor *= 2) {
    wasm.plant(Math.ceil((factor * limit) / step));
    const [random, fixed] = sample(wasm, target, calls);
    wasm.plant(0);
    const { t, difference } = compare(fixed, random);
    if (t > THRESHOLD || factor === 4) return { factor, t, difference };
  }
}

/** One result for each target, whose `t` is that of the `class` furthest from the random one. */
export function measure(bytes, { index, seconds, confirmed }) {
  const host = { fetch() {}, give() {}, take() {} };
  const wasm = new WebAssembly.Instance(new WebAssembly.Module(bytes), { host }).exports;
  if (wasm.setup(index) !== 0) throw new Error('The harness could not be set up.');
  const targets = Object.keys(wasm).flatMap((name) => name.match(/^time (.+)/)?.[1] ?? []);
  return targets.map((target) => {
    const fitting = Math.ceil(warmUp(wasm, target, WARM_UP * seconds) * (1 - WARM_UP) * seconds);
    const calls = Math.min(Math.max(fitting, LEAST_CALLS), MOST_CALLS);
    const times = sample(wasm, target, calls);
    const [random, ...others] = times;
    const results = others.map((each, i) => ({ class: CLASSES[i + 1], ...compare(each, random) }));
    const limit = Math.max(...results.map((result) => result.limit));
    return {
      target,
      counted: times.reduce((sum, { length }) => sum + length, 0),
      ...results.sort((a, b) => Math.abs(b.t) - Math.abs(a.t))[0],
      limit,
      planted: confirmed.includes(target) ? confirm(wasm, target, calls, limit) : undefined,
    };
  });
}
