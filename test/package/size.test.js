import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { bundleBytes } from '../../bench/bundle-size.ts';
import { catalog } from '../../bench/catalog.ts';
import { projectRoot } from '../support/needs.js';

it.each(['GLP-1024', 'ring-TESLA-1024', 'ML-DSA-65', 'Falcon-512'])(
  'adds at most 27 kB gzipped to a page that signs with %s',
  async (name) => {
    expect(await bundleBytes(catalog.find(({ set }) => set === name))).toBeLessThanOrEqual(27_000);
  },
);

it('makes a bundle of /ml-dsa in one file of under 64 kB gzipped', async () => {
  const { outputFiles } = await build({
    stdin: { contents: "export * from 'lattice-signatures/ml-dsa';", resolveDir: projectRoot },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  expect(outputFiles[0].text).not.toMatch(/\bimport\(["'`]/);
  expect(gzipSync(outputFiles[0].contents).length).toBeLessThan(64_000);
});
