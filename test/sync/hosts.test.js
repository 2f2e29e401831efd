// What the synchronous calls load, and when.
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { projectRoot } from '../support/needs.js';
import { run } from '../support/process.js';

it('works from require, in a constructor, with no turn of the event loop', async () => {
  const program = `const { ml_dsa65 } = require('lattice-signatures/sync/ml-dsa');
    const { falcon512 } = require('lattice-signatures/sync/falcon');
    class Token {
      constructor(signer) {
        const [{ secretKey, publicKey }, message] = [signer.keygen(), Buffer.from('a')];
        this.valid = signer.verify(signer.sign(message, secretKey), message, publicKey);
      }
    }
    require('node:fs').writeSync(1, [ml_dsa65, falcon512].map((each) => new Token(each).valid).join());
    process.exit();`;
  expect(await run(process.execPath, ['--input-type=commonjs', '-e', program])).toBe('true,true');
});

it.each([
  ['sync/ml-dsa', ['sync-ml-dsa.js']],
  ['sync/falcon', ['sync-falcon.js']],
  ['ml-dsa', []],
])('a bundle of /%s holds no other wasm that loads at once', async (entry, expected) => {
  const contents = `export * from 'lattice-signatures/${entry}';`;
  const { metafile } = await build({
    stdin: { contents, resolveDir: projectRoot },
    bundle: true,
    format: 'esm',
    write: false,
    metafile: true,
  });
  const [{ inputs }] = Object.values(metafile.outputs);
  const names = Object.keys(inputs).filter((path) => inputs[path].bytesInOutput > 0);
  const matching = (pattern) => names.flatMap((path) => pattern.exec(path)?.[0] ?? []);
  expect(matching(/sync-[\w-]+\.js/)).toEqual(expected);
  if (expected.length > 0) expect(matching(/simd|scalar/)).toEqual([]);
});
