// A Node process that does nothing, as a runner to set beside `lattice-sign verify`.
import { execFileSync } from 'node:child_process';
import { looped } from '../rounds.ts';
import type { Contender } from '../subjects.ts';

const run = looped(() => execFileSync(process.execPath, ['-e', '0'], { stdio: 'pipe' }));

export const nodeStart: Contender = {
  subject: 'node-start',
  operations: ['verify'],
  open: async () => ({
    calls: ['verify'],
    firstKey: { milliseconds: 0 },
    time: (_, count) => run(count),
    end: async () => {},
  }),
};
