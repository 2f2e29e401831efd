// node:crypto's SHAKE256 of the long message, as a runner to set beside VERIFY_LONG.
import { createHash } from 'node:crypto';
import { onProcessor } from '../on-processor.ts';
import { LONG_MESSAGE_BYTES, VERIFY_LONG } from '../record.ts';
import { looped } from '../rounds.ts';
import type { Contender } from '../subjects.ts';

const message = new Uint8Array(LONG_MESSAGE_BYTES).fill(1);
const hash = () => createHash('shake256', { outputLength: 64 }).update(message).digest();

export const runShake = onProcessor(looped(hash));

export const shake: Contender = {
  subject: 'shake256',
  operations: [VERIFY_LONG],
  open: async () => ({
    calls: ['verify'],
    firstKey: { milliseconds: 0 },
    time: (_, count) => runShake(count),
    end: async () => {},
  }),
};
