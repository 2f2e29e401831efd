import { importKey, schemes } from 'lattice-signatures';

/** A verdict for each of three families. */
export async function signs() {
  const verdicts = [];
  for (const name of ['ML-DSA-65', 'Falcon-512', 'BG-912']) {
    const { privateKey, publicKey } = await schemes[name].generateKeyPair();
    const again = await importKey(privateKey.export('pem'));
    verdicts.push(publicKey.verify(again.sign('a'), 'a'));
  }
  return verdicts;
}
