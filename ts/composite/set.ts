// A composite set's keys: KeyGen (RFC 10073, section 3.1), and their serialization (section 4).
import { SEED_BYTES } from '../generated/abi.ts';
import {
  COMPOSITE_ARC,
  COMPOSITE_SETS,
  type CompositeName,
  noCompositeJwk,
} from '../key-files/composite-sets.ts';
import { damaged } from '../key-files/refusals.ts';
import { isTextSeed } from '../keys/encodings/seed.ts';
import { checkFormat } from '../keys/export.ts';
import type { AnySet, KeyEncoding } from '../keys/set.ts';
import type { CoreMaker } from '../keys/signer.ts';
import { LatticeError } from '../runtime/errors.ts';
import { abortable, type TaskOptions, throwIfAborted } from '../runtime/task.ts';
import { type Components, CompositeSigner, CompositeVerifier } from './combiner.ts';
import { compressedPoint, isCompressed, type Octets, subtle } from './traditional.ts';

export interface CompositeSet extends AnySet<CompositeName> {
  components: Components;
  maker: CoreMaker<CompositeSigner, CompositeVerifier>;
}

/** Room for a seed beside an expanded key, and for their tags. */
const WRAPPING_BYTES = 64;

function encodingOf({ mlDsa, traditional }: Components): KeyEncoding {
  const { privateBytes, compressedBytes } = traditional;

  function expandedHalf({ length }: Uint8Array) {
    const rest = length - mlDsa.encoding.rawBytes[1];
    if (rest < privateBytes[0] || rest > Math.max(...privateBytes) + WRAPPING_BYTES)
      return undefined;
    return new LatticeError(
      'INVALID_KEY',
      'By its length, the key has an expanded ML-DSA half, where RFC 10073 has the seed, which cannot be recovered from that. Have its maker export the key with its seed alone.',
    );
  }

  return {
    rawBytes: privateBytes.map((size) => SEED_BYTES + size),
    bare: true,
    expected: "RFC 10073's forms (a seed, and then the classical key)",

    insteadOfSeed: "store the key's export instead",

    explainLength(_, type, bytes) {
      if (type === 'private') return expandedHalf(bytes);
      const point = bytes.subarray(mlDsa.sizes.publicKey);
      const compressed = point.length === compressedBytes && isCompressed(point);
      return compressed ? compressedPoint() : undefined;
    },

    // A seed in hex has the length of a key with Ed25519.
    readRaw(encoded) {
      if (!isTextSeed(encoded.subarray(0, SEED_BYTES))) return { encoded };
      throw new LatticeError(
        'INVALID_KEY',
        `Found ${encoded.length} bytes of text, which would make a key that others can guess. Check where they came from, and decode hex or base64 first.`,
      );
    },
    readJwk() {
      throw noCompositeJwk();
    },
    readPkcs8(encoded) {
      const fault = expandedHalf(encoded);
      if (fault) throw fault;
      if (encoded.length >= SEED_BYTES) return { encoded };
      throw damaged(`its private key holds ${encoded.length} bytes, which is less than a seed`);
    },
    writeRaw: (signer: CompositeSigner) => signer.encode(),
    writePkcs8: (signer: CompositeSigner) => signer.encode(),
  };
}

/** Reports the start and end of `make`. A key that comes after the call has failed is wiped. */
async function asTask<Key extends CompositeSigner | CompositeVerifier>(
  { signal, onProgress }: TaskOptions,
  make: () => Promise<Key>,
): Promise<Key> {
  function report(loaded: number) {
    onProgress?.({ phase: 'key', loaded, total: 1 });
    throwIfAborted(signal);
  }
  subtle(); // its absence is the first thing to report
  report(0);
  const making = make();
  try {
    const key = await abortable(making, signal);
    report(1);
    return key;
  } catch (error) {
    making.then((key) => key instanceof CompositeSigner && key.dispose()).catch(() => {});
    throw error;
  }
}

function makerOf(components: Components): CompositeSet['maker'] {
  const { mlDsa, traditional } = components;

  /** A new key, if there are no bytes. */
  async function signerOf(seed?: Octets, tradSK?: Octets) {
    const mldsaSK = await mlDsa.maker.signer({ seed });
    try {
      const pair = await (tradSK ? traditional.importPrivate(tradSK) : traditional.generate());
      return new CompositeSigner(components, mldsaSK, pair);
    } catch (error) {
      mldsaSK.dispose();
      throw error;
    }
  }

  return {
    async signer({ encoded }, task = {}) {
      if (!encoded) return asTask(task, signerOf);
      const copy = new Uint8Array(encoded);
      const seed = copy.subarray(0, SEED_BYTES);
      try {
        return await asTask(task, () => signerOf(seed, copy.subarray(seed.length)));
      } catch (error) {
        copy.fill(0);
        throw error;
      } finally {
        seed.fill(0);
      }
    },

    verifier(raw, task = {}) {
      const copy = new Uint8Array(raw);
      return asTask(task, async () => {
        const mldsaPK = await mlDsa.maker.verifier(copy.subarray(0, mlDsa.sizes.publicKey));
        const tradPK = await traditional.importPublic(copy.slice(mlDsa.sizes.publicKey));
        return new CompositeVerifier(components, mldsaPK, tradPK);
      });
    },
  };
}

export function compositeSet(name: CompositeName, components: Components): CompositeSet {
  const { sizes, security } = components.mlDsa;
  const { publicBytes, signatureBytes } = components.traditional;
  return {
    name,
    oid: `${COMPOSITE_ARC}.${COMPOSITE_SETS[name]}`,
    sizes: {
      publicKey: sizes.publicKey + publicBytes,
      signature: sizes.signature + signatureBytes.most,
    },
    shortestSignature: sizes.signature + signatureBytes.least,
    security: { coreSvpBits: security.coreSvpBits, standard: 'RFC 10073' },
    // crypto.subtle takes no seed, and signs with randomness of its own.
    features: {
      context: true,
      seed: false,
      deterministic: false,
      jwk: false,
      presign: false,
      fixedLength: signatureBytes.least === signatureBytes.most,
    },
    components,
    encoding: encodingOf(components),
    maker: makerOf(components),

    checkFormat(format: string) {
      if (format === 'jwk') throw noCompositeJwk();
      if (format !== 'expanded') return checkFormat(format, ['raw', 'der', 'pem']);
      throw new LatticeError(
        'UNSUPPORTED',
        "A half of a composite key must never be a key of its own. Use 'raw', 'der' or 'pem'.",
      );
    },

    refuse() {
      throw new LatticeError(
        'UNSUPPORTED',
        `This call takes no composite key or scheme, such as ${name}. Use their own calls: generateKeyPair, signAsync, verifyAsync, verifyBatch and the streams.`,
      );
    },
  };
}
