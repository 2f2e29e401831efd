export * from './generated/main-exports.ts';
export type { AkpJwk } from './key-files/write.ts';
export type { KeyedBatchItem, KeyPair, PrivateKey, PublicKey, Scheme } from './keys/keys.ts';
export type {
  Backend,
  BatchItem,
  Exported,
  Features,
  GenerateOptions,
  ImportOptions,
  ImportPublicOptions,
  KeyData,
  KeyFormat,
  Security,
  SignOptions,
  Sizes,
  StreamSource,
  VerifyOptions,
} from './keys/types.ts';
export type { Bytes, Message } from './runtime/arguments.ts';
export type { Configuration } from './runtime/config.ts';
export { configure } from './runtime/configure.ts';
export { type ErrorCode, LatticeError } from './runtime/errors.ts';
export type { ConstantSource, Progress, TaskOptions } from './runtime/task.ts';
export { importKey, schemes } from './schemes/all.ts';
