import { schemes } from 'lattice-signatures';
import { paperSchemes } from 'lattice-signatures/paper';

export const everySet = { ...schemes, ...paperSchemes };

/** One quick set for each way that keys are kept: copied, paged, or in an instance of their own. */
export const sampleSets = [
  'GLP-1024',
  'ring-TESLA-1024',
  'BG-532',
  'ML-DSA-44',
  'GPV-Ring-128-24',
  'GPV-Matrix-128-24',
].map((name) => everySet[name]);

export const isDeterministic = (scheme) => scheme.features.deterministic;

/** From the seed, in a set that takes one. */
export const pairFrom = (scheme, seed) =>
  scheme.generateKeyPair(scheme.features.seed ? { seed } : {});

export const seedOf = (byte) => new Uint8Array(32).fill(byte);

export const patterned = (length) => Uint8Array.from({ length }, (_, i) => i % 251);

/** The error that `action` throws or rejects with. */
export async function failure(action) {
  try {
    await action();
  } catch (error) {
    return error;
  }
  throw new Error('The call was expected to fail');
}
