// One implementation of one set, as the benchmark calls it, and this package's own.
import type * as Main from 'lattice-signatures';
import type * as Paper from 'lattice-signatures/paper';
import type * as Pool from 'lattice-signatures/pool';
import type * as Presign from 'lattice-signatures/presign';

export type Maybe<T> = T | Promise<T>;
export type Message = Uint8Array<ArrayBuffer>;
export interface Signed {
  signature: Message;
  message: Message;
}

export interface Keyed extends Signed {
  publicKey: Uint8Array;
}

export type Sign = (message: Message) => Maybe<Message>;
export type Verify = (signature: Message, message: Message) => Maybe<boolean>;

export type Presigner = Pick<Presign.Presigner, 'ready' | 'sign' | 'fill'>;

export interface ManyKeys {
  signWithNewKey(message: Message): Promise<Keyed>;
  verify(items: Keyed[]): Promise<boolean[]>;
}

/** What is absent is not timed. */
export interface Signer {
  keygen?(): unknown;
  keygenPublic?(): unknown;
  keygenBytes?(): unknown;
  sign?: Sign;
  signBytes?: Sign;
  verify?: Verify;
  verifyBytes?: Verify;
  verifyLong?: Verify;
  verifyPem?: Verify;
  verifyBatch?(items: Signed[]): Maybe<boolean[]>;
  verifyBatchBytes?: ManyKeys;
  signInFlight?: Sign;
  verifyInFlight?: Verify;
  /** These give a full store of the key that `sign` uses. */
  signPresigned?(): Promise<Presigner>;
  signAndRefill?(): Promise<Presigner>;
}

/** Imports an entry point of the package: `index`, `paper`, `glp`... */
export type Load = <Exports>(entry: string) => Promise<Exports>;

/** Undefined if this runtime has no such implementation of the set. */
export type Open = (set: string, load: Load) => Promise<Signer | undefined>;

const POOL_WARM_UP_MILLISECONDS = 500;
const CHUNK_BYTES = 65536;

async function schemeNamed(set: string, load: Load): Promise<Main.Scheme> {
  const { schemes } = await load<typeof Main>('index');
  const { paperSchemes } = await load<typeof Paper>('paper');
  const all: Record<string, Main.Scheme> = { ...schemes, ...paperSchemes };
  return all[set];
}

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

/** A unit is a few times as long as a signature, so these keep a store to about 100 MB. */
const capacityFor = ({ sizes }: Main.Scheme) => (sizes.signature < 5000 ? 1024 : 256);

const underManyKeys = (scheme: Main.Scheme, verify: ManyKeys['verify']): ManyKeys => ({
  async signWithNewKey(message) {
    const { privateKey, publicKey } = await scheme.generateKeyPair();
    return { publicKey: publicKey.export('raw'), signature: privateKey.sign(message), message };
  },
  verify,
});

async function keyObjects(set: string, load: Load, backend: Main.Backend): Promise<Signer> {
  (await load<typeof Main>('index')).configure({ simd: backend === 'simd' });
  const scheme = await schemeNamed(set, load);
  const { privateKey, publicKey } = await scheme.generateKeyPair();
  if (privateKey.backend !== backend) throw new Error(`The ${backend} build did not load.`);
  const [seed, encoded] = [privateKey.export('raw'), publicKey.export('raw')];
  function verifyFrom(exported: () => Parameters<typeof scheme.importPublicKey>[0]): Verify {
    const data = once(exported);
    return async (signature, message) =>
      (await scheme.importPublicKey(data())).verify(signature, message);
  }
  const verify: Verify = (signature, message) => publicKey.verify(signature, message);
  const presigner = once(async () => {
    const { createPresigner } = await load<typeof Presign>('presign');
    return createPresigner(privateKey, { capacity: capacityFor(scheme) });
  });
  return {
    keygen: () => scheme.generateKeyPair(),
    keygenPublic: async () => (await scheme.generateKeyPair()).publicKey.export('raw'),
    async keygenBytes() {
      const pair = await scheme.generateKeyPair();
      return [pair.privateKey.export('raw'), pair.publicKey.export('raw')];
    },
    sign: (message) => privateKey.sign(message),
    signBytes: async (message) => (await scheme.importPrivateKey(seed)).sign(message),
    verify,
    verifyLong: verify,
    verifyBytes: verifyFrom(() => encoded),
    verifyPem: verifyFrom(() => publicKey.export('pem')),
    verifyBatch: (items) => publicKey.verifyBatch(items),
    verifyBatchBytes: underManyKeys(scheme, (items) => scheme.verifyBatch(items)),
    signPresigned: presigner,
    signAndRefill: presigner,
  };
}

async function* chunks(message: Message) {
  for (let at = 0; at < message.length; at += CHUNK_BYTES) {
    yield message.subarray(at, at + CHUNK_BYTES);
  }
}

export const ours = {
  simd: (set, load) => keyObjects(set, load, 'simd'),
  scalar: (set, load) => keyObjects(set, load, 'scalar'),
  'one-thread': (set, load) => keyObjects(set, load, 'simd'),

  async stream(set, load) {
    const { privateKey, publicKey } = await (await schemeNamed(set, load)).generateKeyPair();
    const verify: Verify = (signature, message) =>
      publicKey.verifyStream(signature, chunks(message));
    return {
      sign: (message) => privateKey.signStream(chunks(message)),
      verify,
      verifyLong: verify,
    };
  },

  async pool(set, load) {
    const scheme = await schemeNamed(set, load);
    const pool = await (await load<typeof Pool>('pool')).createPool({ size: 2 });
    const { privateKey, publicKey } = await pool.generateKeyPair(scheme);
    // The second worker starts only under load.
    const warm = performance.now() + POOL_WARM_UP_MILLISECONDS;
    while (performance.now() < warm) await pool.signBatch(privateKey, new Array(256).fill(''));
    const sign: Sign = (message) => pool.sign(privateKey, message);
    const verify: Verify = (signature, message) => pool.verify(publicKey, signature, message);
    return {
      sign,
      signInFlight: sign,
      verify,
      verifyInFlight: verify,
      verifyBatchBytes: underManyKeys(scheme, (items) => pool.verifyBatch(scheme, items)),
    };
  },
} satisfies Record<string, Open>;
