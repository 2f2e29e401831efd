import { expect, it } from 'vitest';
import { describeNeeding } from '../support/needs.js';
import { run } from '../support/process.js';
import { frameworks, programOf, useProject } from './project.js';

describeNeeding([frameworks], "Jest, with the docs' configuration", () => {
  const project = useProject('jest', ['jest.config.cjs', 'jest.setup.cjs']);

  async function passes(...args) {
    const command = [programOf('jest/bin/jest.js'), '--json', '--runInBand', ...args];
    return JSON.parse(await run(process.execPath, command, { cwd: project.cwd })).numPassedTests;
  }

  it.each(['node', 'jsdom'])('passes in the environment %s', async (name) => {
    expect(await passes(`--env=${name}`)).toBe(13);
  });

  it('imports the package in jsdom without the setup file', async () => {
    expect(await passes('import.spec', '--env=jsdom', '--setupFiles=./empty.js')).toBe(1);
  });
});
