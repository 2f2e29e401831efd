// Calls of crypto.subtle that run unchanged on ours and on a native ML-DSA, in Node and in a page.
// This file imports nothing, and its results are JSON.

const LEVELS = ['ML-DSA-44', 'ML-DSA-65', 'ML-DSA-87'];
const BOTH = ['sign', 'verify'];
const MESSAGE = new TextEncoder().encode('message');
const context = Uint8Array.of(1, 2, 3);

const toText = (bytes) => btoa(String.fromCharCode(...new Uint8Array(bytes)));
const toBytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** New keys in every format, and a signature by each. */
export async function produce() {
  const { subtle } = crypto;
  const made = [];
  for (const name of LEVELS) {
    const { privateKey, publicKey } = await subtle.generateKey(name, true, BOTH);
    const files = async (key, formats) => [
      ['jwk', await subtle.exportKey('jwk', key)],
      ...(await Promise.all(formats.map(async (f) => [f, toText(await subtle.exportKey(f, key))]))),
    ];
    made.push({
      name,
      private: await files(privateKey, ['raw-seed', 'pkcs8']),
      public: await files(publicKey, ['raw-public', 'spki']),
      signature: toText(await subtle.sign({ name, context }, privateKey, MESSAGE)),
    });
  }
  return made;
}

/** Six verdicts for each level. */
export const ALL_VALID = Array(18).fill(true);

/** Imports what another implementation produced, and verifies with it. */
export async function consume(made) {
  const { subtle } = crypto;
  const verdicts = [];
  for (const { name, signature, ...files } of made) {
    const open = ([format, data], usage) =>
      subtle.importKey(format, format === 'jwk' ? data : toBytes(data), name, false, [usage]);
    for (const [index, file] of files.public.entries()) {
      const publicKey = await open(file, 'verify');
      const privateKey = await open(files.private[index], 'sign');
      const own = await subtle.sign({ name, context }, privateKey, MESSAGE);
      for (const bytes of [toBytes(signature), own]) {
        verdicts.push(await subtle.verify({ name, context }, publicKey, bytes, MESSAGE));
      }
    }
  }
  return verdicts;
}

function summary(value) {
  if (value instanceof ArrayBuffer) return `${value.byteLength} bytes`;
  if (value instanceof CryptoKey) {
    const { type, algorithm, extractable, usages } = value;
    return `${type} ${algorithm.name} ${extractable ? 'extractable' : 'kept'} [${usages}]`;
  }
  if (value.privateKey) return `${summary(value.privateKey)}, ${summary(value.publicKey)}`;
  if (value.kty) return `${Object.keys(value).sort()} ${value.key_ops} ${value.ext}`;
  return String(value);
}

/** Each call of the draft's edge cases, with what the draft says comes of it and what did. */
export async function edgeCases() {
  const { subtle } = crypto;
  const name = 'ML-DSA-44';
  const { privateKey, publicKey } = await subtle.generateKey(name, true, BOTH);
  const kept = await subtle.generateKey(name, false, ['sign']);
  const [jwk, seed, pkcs8] = await Promise.all(
    ['jwk', 'raw-seed', 'pkcs8'].map((format) => subtle.exportKey(format, privateKey)),
  );
  const [publicJwk, raw, spki] = await Promise.all(
    ['jwk', 'raw-public', 'spki'].map((format) => subtle.exportKey(format, publicKey)),
  );
  const { pub: stranger } = await subtle.exportKey('jwk', kept.publicKey);
  const signature = await subtle.sign(name, privateKey, MESSAGE);
  const pem = new TextEncoder().encode(
    `-----BEGIN PRIVATE KEY-----\n${toText(pkcs8)}\n-----END PRIVATE KEY-----\n`,
  );
  const wrapping = ['wrapKey', 'unwrapKey'];
  const gcm = { name: 'AES-GCM', iv: new Uint8Array(12) };
  const gcmKey = await subtle.generateKey({ name: 'AES-GCM', length: 256 }, false, wrapping);
  const kwKey = await subtle.generateKey({ name: 'AES-KW', length: 256 }, false, wrapping);

  const load = (format, data, usages = ['sign'], algorithm = name) =>
    subtle.importKey(format, data, algorithm, true, usages);
  const verify = (algorithm, bytes) => subtle.verify(algorithm, publicKey, bytes, MESSAGE);
  const signs = async (key) => verify(name, await subtle.sign(name, await key, MESSAGE));
  const rewrap = async (format, key, cipher) => {
    const wrapped = await subtle.wrapKey(format, privateKey, key, cipher);
    return signs(subtle.unwrapKey(format, wrapped, key, cipher, name, false, ['sign']));
  };
  // A page that is not isolated has a SharedArrayBuffer only this way.
  const shared = (bytes) => {
    const { buffer } = new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true });
    const view = new Uint8Array(buffer, 0, bytes.byteLength);
    view.set(new Uint8Array(bytes));
    return view;
  };
  const named = (meanwhile) => ({
    get name() {
      meanwhile();
      return name;
    },
  });
  const long = { name, context: new Uint8Array(256) };
  const PRIVATE = `private ${name} extractable [sign]`;

  const cases = [
    [
      `private ${name} kept [sign], public ${name} extractable []`,
      () => subtle.generateKey({ name: 'ml-dsa-44' }, false, ['sign', 'sign']),
    ],
    ['SyntaxError', () => subtle.generateKey(name, true, ['verify'])],
    ['SyntaxError', () => subtle.generateKey(name, true, ['sign', 'encrypt'])],
    ['TypeError', () => subtle.generateKey(name, true, ['sing'])],
    ['TypeError', () => subtle.generateKey(name, true)],
    ['NotSupportedError', () => subtle.generateKey('ML-DSA-99', true, BOTH)],

    ['2420 bytes', () => subtle.sign(name, kept.privateKey, new ArrayBuffer(0))],
    ['2420 bytes', () => subtle.sign({ name, context: new ArrayBuffer(255) }, privateKey, MESSAGE)],
    ['OperationError', () => subtle.sign(long, privateKey, MESSAGE)],
    ['TypeError', () => subtle.sign({ name, context: 'text' }, privateKey, MESSAGE)],
    ['TypeError', () => subtle.sign(name, privateKey, 'text')],
    ['TypeError', () => subtle.sign(name, {}, MESSAGE)],
    ['InvalidAccessError', () => subtle.sign(name, publicKey, MESSAGE)],
    ['InvalidAccessError', () => subtle.sign(name, gcmKey, MESSAGE)],
    ['InvalidAccessError', () => subtle.sign('ML-DSA-65', privateKey, MESSAGE)],
    ['InvalidAccessError', () => subtle.sign('HMAC', privateKey, MESSAGE)],
    ['NotSupportedError', () => subtle.sign('nope', privateKey, MESSAGE)],
    ['NotSupportedError', () => subtle.sign('AES-GCM', privateKey, MESSAGE)],
    ['TypeError', () => subtle.sign({}, privateKey, MESSAGE)],
    ['TypeError', () => subtle.sign('ECDSA', privateKey, MESSAGE)],
    ['NotSupportedError', () => verify('nope', signature)],
    ['TypeError', () => verify({}, signature)],

    ['TypeError', () => subtle.sign(name, privateKey, shared(MESSAGE))],
    ['TypeError', () => subtle.sign(name, privateKey, shared(MESSAGE).buffer)],
    ['TypeError', () => subtle.sign({ name, context: shared(context) }, privateKey, MESSAGE)],
    ['TypeError', () => verify(name, shared(signature))],
    ['TypeError', () => load('raw-seed', shared(seed))],
    [
      'true',
      async () => {
        const data = new Uint8Array(MESSAGE.length);
        return verify(
          name,
          await subtle.sign(
            named(() => data.set(MESSAGE)),
            privateKey,
            data,
          ),
        );
      },
    ],
    [
      'true',
      async () => {
        const data = MESSAGE.slice();
        const detach = () => data.length && structuredClone(data, { transfer: [data.buffer] });
        const signed = await subtle.sign(named(detach), privateKey, data);
        return subtle.verify(name, publicKey, signed, new Uint8Array());
      },
    ],

    ['true', () => verify({ name, context: new Uint8Array() }, new DataView(signature))],
    ['false', () => verify({ name, context }, signature)],
    ['false', () => verify(name, signature.slice(1))],
    ['OperationError', () => verify(long, signature)],
    ['InvalidAccessError', () => subtle.verify(name, kept.publicKey, signature, MESSAGE)],
    ['InvalidAccessError', () => subtle.verify(name, privateKey, signature, MESSAGE)],

    [PRIVATE, () => load('raw-seed', seed)],
    [`public ${name} extractable []`, () => load('spki', spki, [])],
    ['SyntaxError', () => load('raw-seed', seed, [])],
    ['SyntaxError', () => load('pkcs8', pkcs8, BOTH)],
    ['SyntaxError', () => load('raw-public', raw)],
    ['SyntaxError', () => load('jwk', publicJwk)],
    ['NotSupportedError', () => load('raw', raw, ['verify'])],
    ['TypeError', () => load('pem', pem)],
    ['TypeError', () => load('pkcs8', jwk)],
    ['DataError', () => load('raw-seed', pkcs8)],
    ['DataError', () => load('raw-public', spki, ['verify'])],
    ['DataError', () => load('spki', raw, ['verify'])],
    ['DataError', () => load('spki', spki, ['verify'], 'ML-DSA-65')],
    ['DataError', () => load('pkcs8', seed)],
    ['DataError', () => load('pkcs8', pem)],
    ['DataError', () => load('pkcs8', spki)],
    ['DataError', () => load('pkcs8', pkcs8.slice(0, -1))],
    ['DataError', () => load('pkcs8', pkcs8, ['sign'], 'ML-DSA-87')],
    [PRIVATE, () => load('jwk', { ...jwk, use: 'sig', key_ops: BOTH })],
    ['DataError', () => load('jwk', { ...jwk, kty: 'OKP' })],
    ['DataError', () => load('jwk', { ...jwk, alg: undefined })],
    ['DataError', () => load('jwk', { ...jwk, alg: 'ML-DSA-65' })],
    ['DataError', () => load('jwk', { ...jwk, use: 'enc' })],
    ['DataError', () => load('jwk', { ...jwk, ext: false })],
    ['DataError', () => load('jwk', { ...jwk, key_ops: ['verify'] })],
    ['DataError', () => load('jwk', { ...jwk, key_ops: ['sign', 'sign'] })],
    ['DataError', () => load('jwk', { ...jwk, pub: undefined })],
    ['DataError', () => load('jwk', { ...jwk, pub: stranger })],
    ['DataError', () => load('jwk', { ...jwk, priv: 'AAAA' })],
    [
      'true',
      () => {
        const wiped = new Uint8Array(seed.slice(0));
        const key = load('raw-seed', wiped);
        wiped.fill(0);
        return signs(key);
      },
    ],

    ['alg,ext,key_ops,kty,priv,pub sign true', () => subtle.exportKey('jwk', privateKey)],
    ['alg,ext,key_ops,kty,pub verify true', () => subtle.exportKey('jwk', publicKey)],
    ['54 bytes', () => subtle.exportKey('pkcs8', privateKey)],
    ['InvalidAccessError', () => subtle.exportKey('raw-seed', kept.privateKey)],
    ['InvalidAccessError', () => subtle.exportKey('spki', privateKey)],
    ['InvalidAccessError', () => subtle.exportKey('pkcs8', publicKey)],
    ['InvalidAccessError', () => subtle.exportKey('raw-seed', publicKey)],
    ['NotSupportedError', () => subtle.exportKey('raw', publicKey)],

    ['true', () => rewrap('pkcs8', gcmKey, gcm)],
    ['true', () => rewrap('jwk', gcmKey, gcm)],
    ['true', () => rewrap('raw-seed', kwKey, 'AES-KW')],
    ['InvalidAccessError', () => subtle.wrapKey('pkcs8', kept.privateKey, gcmKey, gcm)],
  ];

  const classical = async (algorithm, usages, wanted) => {
    const pair = await subtle.generateKey(algorithm, false, usages);
    const found = await subtle.getPublicKey(pair.privateKey, wanted);
    const [a, b] = await Promise.all(
      [found, pair.publicKey].map((key) => subtle.exportKey('spki', key)),
    );
    return toText(a) === toText(b) && found;
  };
  const rsa = {
    name: 'RSA-PSS',
    modulusLength: 1024,
    publicExponent: Uint8Array.of(1, 0, 1),
    hash: 'SHA-384',
  };
  const p256 = { name: 'ECDSA', namedCurve: 'P-256' };
  // The method serves every algorithm, or is not there.
  if (subtle.getPublicKey) {
    cases.push(
      [
        `public ${name} extractable [verify]`,
        () => subtle.getPublicKey(kept.privateKey, ['verify']),
      ],
      ['SyntaxError', () => subtle.getPublicKey(privateKey, ['sign'])],
      ['InvalidAccessError', () => subtle.getPublicKey(publicKey, ['verify'])],
      ['public ECDSA extractable [verify]', () => classical(p256, ['sign'], ['verify'])],
      ['public RSA-PSS extractable [verify]', () => classical(rsa, ['sign'], ['verify'])],
      ['public Ed25519 extractable [verify]', () => classical('Ed25519', ['sign'], ['verify'])],
      ['public X25519 extractable []', () => classical('X25519', ['deriveBits'], [])],
      ['SyntaxError', () => classical(p256, ['sign'], ['sign'])],
      ['NotSupportedError', () => subtle.getPublicKey(gcmKey, [])],
      ['TypeError', () => subtle.getPublicKey({}, [])],
    );
  }

  const results = [];
  for (const [wanted, call] of cases) {
    const got = await call().then(summary, (error) => error.name);
    results.push({ call: String(call).replace(/^\(\) => /, ''), wanted, got });
  }
  return results;
}

export const surprises = (results) => results.filter(({ wanted, got }) => wanted !== got);
