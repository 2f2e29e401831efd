import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** A file's name gives its suite: such as *.full.test.js, or else the quick one. */
const SLOW = ['full', 'long', 'machine-code'];
const filesOf = (suite: string) => `test/**/*.${suite}.test.js`;

export default defineConfig(({ mode }) => ({
  test: {
    include: [SLOW.includes(mode) ? filesOf(mode) : 'test/**/*.test.js'],
    exclude: ['**/node_modules/**', ...SLOW.filter((suite) => suite !== mode).map(filesOf)],
    globalSetup: 'test/support/build.js',
    // Tests see the sources only through dist, which the setup builds again.
    forceRerunTriggers: [`${import.meta.dirname}/ts/**`],
    maxWorkers: availableParallelism(),
    testTimeout: mode === 'long' ? 3_600_000 : 240_000,
    hookTimeout: mode === 'long' ? 600_000 : 240_000,
    // Node itself loads dist, as it does for users.
    server: { deps: { external: [/\/dist\//] } },
  },
}));
