import { it } from 'vitest';
import { expectSameSignature, modelSigning } from './resigning.js';

it.each(['GPV-Ring-1024-27', 'GPV-Ring-Stat-512-24'])('%s signs as the model does', async (name) =>
  expectSameSignature(await modelSigning(name)),
);
