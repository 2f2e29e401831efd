// Every use of a key happens in a worker, so the page itself never waits.
import { expose, transferHandlers } from 'comlink';
import { benchmark } from './benchmark.ts';
import { loadConstant } from './constant.ts';
import { raceCores } from './cores.ts';
import { verifyFiles } from './files.ts';
import { fillStore, signFromStore, timePresigner } from './presign.ts';
import { sample } from './sampling.ts';
import { exportKey, generate, sign, timeKeyPair, verify } from './signer.ts';
import { taskHandler } from './task.ts';

const api = {
  generate,
  sign,
  verify,
  exportKey,
  timeKeyPair,
  sample,
  fillStore,
  signFromStore,
  timePresigner,
  benchmark,
  raceCores,
  loadConstant,
  verifyFiles,
};

export type Api = typeof api;

transferHandlers.set('task', taskHandler);
expose(api);
