// Pastes what --find prints into a copy of the project, and builds it.
import { readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { estimate } from '../../sets/estimate/command.ts';
import { emscripten } from '../kernels/wasm.js';
import { useProjectCopy } from '../sets/support.js';
import { describeNeeding } from '../support/needs.js';

const BITS = 40;

const PROGRAM = `import { paperSchemes } from 'lattice-signatures/paper';

const scheme = paperSchemes[process.argv[2]];
const { privateKey, publicKey } = await scheme.generateKeyPair();
const signature = privateKey.sign('hello');
console.log(JSON.stringify({
  verdicts: [publicKey.verify(signature, 'hello'), publicKey.verify(signature, 'other')],
  figures: [scheme.security.coreSvpBits, publicKey.export('raw').length, signature.length],
}));
`;

describeNeeding([emscripten], 'a record from --find', () => {
  const { path, shell } = useProjectCopy();
  const found = Object.fromEntries(
    ['glp', 'bai-galbraith', 'ring-tesla', 'gpv'].map((scheme) => [
      scheme,
      estimate(['--find', scheme, '--bits', `${BITS}`]),
    ]),
  );

  beforeAll(async () => {
    const records = readFileSync(path('sets/records.ts'), 'utf8');
    const pasted = records.replace(/^\];/m, `${Object.values(found).join('\n')}\n];`);
    writeFileSync(path('sets/records.ts'), pasted);
    writeFileSync(path('program.js'), PROGRAM);
    await shell('npm run build:wasm && npm run build');
  }, 900_000);

  it.each(Object.entries(found))('of %s signs and verifies, as it says', async (_, record) => {
    const [, name] = /name: '(.*)'/.exec(record);
    const [, ...stated] = /(\d+) bits.*key has (\d+) bytes.*signature (\d+)/s.exec(record);
    const { verdicts, figures } = JSON.parse(await shell(`node program.js ${name}`));
    expect(verdicts).toEqual([true, false]);
    expect(figures).toEqual(stated.map(Number));
    expect(figures[0]).toBeGreaterThanOrEqual(BITS);
  });
});
