// Adds a scheme to a copy of the project, by writing only the scheme's own files. It is Falcon
// under other names, so that nothing can know it by its name.
import { cpSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { emscripten } from '../kernels/wasm.js';
import { chromium } from '../support/browser.js';
import { describeNeeding } from '../support/needs.js';
import { useProjectCopy } from './support.js';

const SET = 'FN-DSA-512';

const RECORD = `{
  name: '${SET}',
  oid: \`\${NIST}.99\`,
  main: true,
  security: { standard: 'FIPS 206' },
  scheme: fnDsa(FALCON_512),
},`;

const ENTRY_POINT = `import { FN_DSA_512 } from '../generated/modules/fn-dsa.ts';
import type { Scheme } from '../keys/keys.ts';

export const fnDsa512: Scheme<'${SET}'> = FN_DSA_512;
`;

const PROGRAM = `import { fnDsa512, importKey, schemes } from 'lattice-signatures';
import * as entryPoint from 'lattice-signatures/fn-dsa';
import { createPool } from 'lattice-signatures/pool';

const pool = await createPool({ size: 1 });
const { privateKey, publicKey } = await pool.generateKeyPair(fnDsa512);
const signature = await pool.sign(await importKey(privateKey.export('pem')), 'hello');
const keys = await Promise.all(['der', 'pem', 'jwk'].map((to) => importKey(publicKey.export(to))));
const schemesFound = [schemes['${SET}'], entryPoint.fnDsa512, ...keys.map((key) => key.scheme)];
console.log(JSON.stringify({
  isOneScheme: schemesFound.every((scheme) => scheme === fnDsa512),
  verdicts: [await pool.verify(keys[0], signature, 'hello'), keys[1].verify(signature, 'other')],
}));
await pool.close();
`;

describeNeeding([emscripten, chromium], 'a scheme of your own', () => {
  const { path, shell, expectInBenchmark, expectInDemo } = useProjectCopy();
  const read = (file) => readFileSync(path(file), 'utf8');
  const write = (file, text) => writeFileSync(path(file), text);
  const renamed = (text) =>
    text
      .replace('const falcon', 'const fnDsa')
      .replaceAll('falcon', 'fn-dsa')
      .replaceAll('Falcon', 'FN-DSA');

  beforeAll(async () => {
    cpSync(path('wasm-src/schemes/falcon'), path('wasm-src/schemes/fn-dsa'), { recursive: true });
    renameSync(path('wasm-src/schemes/fn-dsa/falcon.c'), path('wasm-src/schemes/fn-dsa/fn-dsa.c'));
    for (const folder of ['sets/families', 'ts/keys/encodings']) {
      write(`${folder}/fn-dsa.ts`, renamed(read(`${folder}/falcon.ts`)));
    }
    const records = read('sets/records.ts').replace(/^\];/m, `${RECORD}];`);
    write('sets/records.ts', `import { fnDsa } from './families/fn-dsa.ts';\n${records}`);
    write('ts/schemes/fn-dsa.ts', ENTRY_POINT);
    const manifest = JSON.parse(read('package.json'));
    manifest.exports['./fn-dsa'] = JSON.parse(
      renamed(JSON.stringify(manifest.exports['./falcon'])),
    );
    write('package.json', JSON.stringify(manifest));
    await shell('npm run build:wasm && npm run build');
  }, 600_000);

  it('is in the root, its entry point, importKey and the pool', async () => {
    write('program.js', PROGRAM);
    expect(JSON.parse(await shell('node program.js'))).toEqual({
      isOneScheme: true,
      verdicts: [true, false],
    });
  });

  it('is in lattice-sign', async () => {
    const command = (line) => shell(`node dist/cli.js ${line}`);
    expect(await command('schemes')).toContain(SET);
    await command(`keygen --scheme ${SET} --out key.pem`);
    await command('pubkey key.pem --out key.pub');
    await command('sign --key key.pem README.md');
    expect(await command('verify --key key.pub README.md')).toContain('README.md: valid');
  });

  it('is in npm start', async () => {
    expect(await shell('npm start')).toMatch(/^FN-DSA-512 +897 B .* verified +refused$/m);
  });

  it('is in the benchmark', { timeout: 600_000 }, () => expectInBenchmark(SET));

  it('is in the demo, which knows what it can do', async () => {
    const page = await expectInDemo(SET);
    expect(await page.textContent(`#sets tr:has-text("${SET}")`)).toMatch(/FIPS 206.*up to 752/);
    expect(await page.textContent('#presign .obstacle')).toContain(`${SET} cannot presign`);
  });
});
