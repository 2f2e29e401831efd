// Loads the other packages, from bench/peers. Workers run in the project's root.
import { pathToFileURL } from 'node:url';

export const peers = pathToFileURL('bench/peers/node_modules/');
export const importPeer = (path: string) => import(new URL(path, peers).href);

/** The sets that the other packages have, and what each calls them. */
export const PEER_NAMES: Record<string, { noble: string; pqclean: string; liboqs: string }> = {
  'ML-DSA-44': { noble: 'ml-dsa.js#ml_dsa44', pqclean: 'ml-dsa-44', liboqs: 'MLDSA44' },
  'ML-DSA-65': { noble: 'ml-dsa.js#ml_dsa65', pqclean: 'ml-dsa-65', liboqs: 'MLDSA65' },
  'ML-DSA-87': { noble: 'ml-dsa.js#ml_dsa87', pqclean: 'ml-dsa-87', liboqs: 'MLDSA87' },
  'Falcon-512': { noble: 'falcon.js#falcon512', pqclean: 'falcon-512', liboqs: 'Falcon512' },
  'Falcon-1024': { noble: 'falcon.js#falcon1024', pqclean: 'falcon-1024', liboqs: 'Falcon1024' },
  'Falcon-padded-512': {
    noble: 'falcon.js#falcon512padded',
    pqclean: 'falcon-padded-512',
    liboqs: 'FalconPadded512',
  },
  'Falcon-padded-1024': {
    noble: 'falcon.js#falcon1024padded',
    pqclean: 'falcon-padded-1024',
    liboqs: 'FalconPadded1024',
  },
};

export async function importNoble(set: string) {
  const [file, name] = PEER_NAMES[set].noble.split('#');
  return (await importPeer(`@noble/post-quantum/${file}`))[name];
}
