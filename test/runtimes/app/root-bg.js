import { bg912 } from 'lattice-signatures';

let source;
const onProgress = (progress) => {
  source = progress.source ?? source;
};
globalThis.results = bg912
  .generateKeyPair({ onProgress })
  .then(({ privateKey, publicKey }) => [source, publicKey.verify(privateKey.sign('a'), 'a')]);
