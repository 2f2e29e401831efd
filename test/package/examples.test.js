// Runs the JavaScript and TypeScript blocks of the README and the docs. A block that imports
// nothing continues the one before it, a line that ends in `; // true` or `; // false` is
// asserted, and a block opened with "```js no-run" is left out.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { transform } from 'esbuild';
import { expect, it, onTestFinished } from 'vitest';
import { projectRoot } from '../support/needs.js';
import { run } from '../support/process.js';

const pages = ['README.md', ...readdirSync(join(projectRoot, 'docs')).map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith('.md'))
  .filter((page) => existsSync(join(projectRoot, page)));

function examplesOf(page) {
  const text = readFileSync(join(projectRoot, page), 'utf8');
  const examples = [];
  for (const { 1: code, index } of text.matchAll(/^```(?:js|ts)\r?\n(.*?)^```/gms)) {
    if (examples.length > 0 && !/^import /m.test(code)) examples.at(-1).code += code;
    else examples.push({ place: `${page}:${text.slice(0, index).split('\n').length}`, code });
  }
  return examples;
}

const examples = pages.flatMap(examplesOf);

it('finds examples', () => expect(examples.length).toBeGreaterThan(5));

it.each(examples)('runs the example at $place', async ({ code }) => {
  // Inside the project, where the package's own name resolves.
  mkdirSync(join(projectRoot, 'build'), { recursive: true });
  const cwd = mkdtempSync(join(projectRoot, 'build/example-'));
  onTestFinished(() => rm(cwd, { recursive: true }));
  const claim = /^ *(?!const|let|console)(\w.*); \/\/ (true|false)\b.*$/gm;
  const asserted = code.replace(claim, 'expectEqual($1, $2);');
  const source = `import { strictEqual as expectEqual } from 'node:assert';\n${asserted}`;
  writeFileSync(join(cwd, 'example.mjs'), (await transform(source, { loader: 'ts' })).code);
  await run(process.execPath, ['example.mjs'], { cwd });
});
