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
