// Loads the other packages, from bench/peers. Guests run in the project's root.
import { pathToFileURL } from 'node:url';

export const peers = pathToFileURL('bench/peers/node_modules/');
export const importPeer = (path: string) => import(new URL(path, peers).href);

export async function importNoble(set: string) {
  const [, padded = '', level] = /(padded)?-(\d+)$/.exec(set) ?? [];
  return set.startsWith('Falcon')
    ? (await importPeer('@noble/post-quantum/falcon.js'))[`falcon${level}${padded}`]
    : (await importPeer('@noble/post-quantum/ml-dsa.js'))[`ml_dsa${level}`];
}
