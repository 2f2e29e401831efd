// npx tsx test/known-answers/update.ts [MODULE...]: rewrites answers.json from the committed
// SIMD128 wasm. The formats are frozen, so for a released set a changed answer means a bug.
// Only Falcon's may change on purpose: its keys have no seed, and its salt is bound to the build.
import { existsSync, writeFileSync } from 'node:fs';
import { modulesNamed, places } from '../../scripts/modules.ts';
import { ANSWERS_FILE, type Answers, storedAnswers, wasmAnswer } from './answers.ts';

type Level = [keys: number, signatures: number];

/** The first row that matches a set gives its quick and its full level. */
const LEVELS: [RegExp, Level, Level?][] = [
  [/Matrix-(384|512|1024|Stat)/, [1, 2]],
  [/Matrix-256/, [1, 2], [1, 20]],
  [/Matrix/, [1, 4], [2, 100]],
  [/^BG/, [1, 6], [2, 50]],
  [/Ring-Stat/, [1, 3], [4, 5]],
  [/^Falcon/, [2, 10], [20, 20]],
  [/^GPV/, [2, 5], [10, 20]],
  [/./, [20, 5], [200, 10]],
];

const wanted = modulesNamed(process.argv.slice(2));
const old = existsSync(ANSWERS_FILE) ? storedAnswers() : {};
const answers: Answers = {};
for (const place of places) {
  const { set, module } = place;
  answers[set] = old[set];
  if (!wanted.includes(module)) continue;
  const [, quick, full] = LEVELS.filter(([pattern]) => pattern.test(set))[0];
  const answer = async ([keys, signatures]: Level) => {
    return { keys, signatures, sha256: await wasmAnswer(place, 'simd', { keys, signatures }) };
  };
  answers[set] = { quick: await answer(quick), full: full && (await answer(full)) };
  const same = JSON.stringify(answers[set]) === JSON.stringify(old[set]);
  console.log(`${set}: ${same ? 'unchanged' : old[set] ? 'CHANGED' : 'new'}`);
}
writeFileSync(ANSWERS_FILE, `${JSON.stringify(answers, null, 2)}\n`);
