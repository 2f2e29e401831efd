// What a page loads to sign with one set, when a bundler splits and minifies it and a server gzips.
import { relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { root } from '../scripts/modules.ts';
import type { Entry } from './catalog.ts';

export async function bundleBytes({
  entry,
  binding,
  module,
  constantFile,
}: Entry): Promise<number> {
  const { metafile, outputFiles } = await build({
    stdin: {
      contents: `export { ${binding} } from 'lattice-signatures/${entry}';`,
      resolveDir: root,
    },
    absWorkingDir: root,
    outdir: 'out',
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    metafile: true,
    write: false,
  });
  const { outputs } = metafile;
  // Of the lazy chunks, the first key needs the SIMD128 wasm, and the loader and address of a large constant.
  const wanted = [
    '<stdin>',
    `dist/${module.lean ?? module.name}.simd-`,
    ...(constantFile ? ['dist/share-', `dist/${module.name}.address-`] : []),
  ];
  const loaded = new Set(
    Object.keys(outputs).filter((path) =>
      wanted.some((prefix) => outputs[path].entryPoint?.startsWith(prefix)),
    ),
  );
  if (loaded.size !== wanted.length) throw new Error(`The bundle of ${binding} lacks a chunk.`);
  for (const path of loaded) {
    for (const other of outputs[path].imports) {
      if (other.kind === 'import-statement') loaded.add(other.path);
    }
  }
  return outputFiles
    .filter(({ path }) => loaded.has(relative(root, path).replaceAll('\\', '/')))
    .reduce((sum, { contents }) => sum + gzipSync(contents).length, 0);
}
