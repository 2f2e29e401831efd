import { expect, it } from 'vitest';
import { bundleBytes } from '../../bench/bundle-size.ts';
import { catalog } from '../../bench/catalog.ts';

it.each(['GLP-1024', 'ring-TESLA-1024', 'ML-DSA-65', 'Falcon-512'])(
  'adds at most 25 kB gzipped to a page that signs with %s',
  async (name) => {
    expect(await bundleBytes(catalog.find(({ set }) => set === name))).toBeLessThanOrEqual(25_000);
  },
);
