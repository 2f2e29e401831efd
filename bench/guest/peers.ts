// Loads the other ML-DSA packages, from bench/peers. Guests run in the project's root.
import { pathToFileURL } from 'node:url';

export const peers = pathToFileURL('bench/peers/node_modules/');
export const importPeer = (path: string) => import(new URL(path, peers).href);
export const levelOf = (set: string) => set.slice(-2);

export const importNoble = async (set: string) =>
  (await importPeer('@noble/post-quantum/ml-dsa.js'))[`ml_dsa${levelOf(set)}`];
