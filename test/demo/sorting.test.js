import { schemes } from 'lattice-signatures';
import { compositeSchemes } from 'lattice-signatures/composite';
import { expect, it } from 'vitest';
import { sniff, sortFiles } from '../../demo/files/sorting.ts';

const VARYING = Object.values({ ...schemes, ...compositeSchemes }).filter(
  ({ features }) => !features.fixedLength,
);

it.each(VARYING)(
  'finds a signature of $name among files whose names say nothing',
  async (scheme) => {
    const { privateKey, publicKey } = await scheme.generateKeyPair();
    const message = new Uint8Array(100);
    const files = [
      new File([message], 'a'),
      new File([await privateKey.signStream(new Blob([message]))], 'b'),
      new File([publicKey.export('pem')], 'c'),
    ];
    const sorted = sortFiles(await Promise.all(files.map(sniff)));
    const found = [sorted.message, sorted.signature, sorted.key];
    expect(found.map((part) => part?.file.name)).toEqual(['a', 'b', 'c']);
  },
);

const [{ privateKey, publicKey }, other] = [
  await schemes['Falcon-512'].generateKeyPair(),
  await schemes['Falcon-512'].generateKeyPair(),
];
const [pem, quoted] = [publicKey.export('pem'), other.publicKey.export('pem')];
const signature = Buffer.from(privateKey.sign(''));

it.each([
  [
    'base64',
    { key: ['k', pem], signature: ['s', signature.toString('base64')], message: ['m', 'Hi'] },
  ],
  ['hex', { key: ['k', pem], signature: ['s', signature.toString('hex')], message: ['m', 'Hi'] }],
  [
    'a key in bare base64',
    {
      key: ['k', Buffer.from(publicKey.export('der')).toString('base64')],
      signature: ['s', signature],
      message: ['m', 'Hi'],
    },
  ],
  [
    'a quoted key',
    {
      key: ['k', `\ufeff\r\n${pem}`],
      signature: ['s', signature],
      message: ['m', `See\n${quoted}`],
    },
  ],
  [
    'a quoted key, and one with a title',
    {
      key: ['k.pem', `Mine\n${pem}`],
      signature: ['s', signature],
      message: ['m.txt', `See\n${quoted}`],
    },
  ],
  [
    'a key as the message',
    { key: ['k.pub', pem], signature: ['s', signature], message: ['next.pem', quoted] },
  ],
  [
    'a damaged signature',
    { key: ['k', pem], signature: ['m.b64', '<html>'], message: ['m', 'Hi'] },
  ],
  [
    'a damaged key',
    { key: ['k.pem', '<html>'], signature: ['s', signature], message: ['m', 'Hi'] },
  ],
])('sorts files with %s, in any order', async (_, parts) => {
  const [a, b, c] = await Promise.all(
    Object.values(parts).map(([name, contents]) => sniff(new File([contents], name))),
  );
  for (const order of [
    [a, b, c],
    [b, c, a],
    [c, a, b],
  ]) {
    expect(sortFiles(order)).toEqual({ key: a, signature: b, message: c });
  }
});
