import { schemes } from 'lattice-signatures';
import { expect, it } from 'vitest';
import { run } from '../support/process.js';
import { failure } from '../support/sets.js';

const start = (...args) =>
  run(process.execPath, ['--import', 'tsx', 'scripts/start.ts', ...args], {
    env: { ...process.env, INIT_CWD: 'test' },
  });

it.each([[[]], [['package/start.full.test.js']]])(
  'npm start -- %j signs with each scheme',
  async (args) => {
    const output = await start(...args);
    const rows = [...output.matchAll(/^(\S+) .* ms +verified +refused$/gm)].map(
      (match) => match[1],
    );
    expect(rows).toEqual(Object.keys(schemes).filter((name) => name !== 'GPV-Matrix-1024-27'));
    expect(output).toMatch(/SIMD128.*--all/s);
  },
);

it('npm start names a file that is not there', async () => {
  const error = await failure(() => start('absent.txt'));
  expect(error).toMatchObject({ code: 2, stderr: expect.stringMatching(/no file .*absent.txt/) });
});
