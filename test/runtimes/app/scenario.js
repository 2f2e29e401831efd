// What every host runs. The results must equal Node's.
import { compositeScenario } from './composite.js';

const SETS = [
  'GLP-1024',
  'ring-TESLA-1024',
  'BG-912',
  'ML-DSA-65',
  'Falcon-512',
  'GPV-Ring-1024-27',
  'GPV-Matrix-128-24',
];

const fold = (sum, bytes) => bytes.reduce((sum, byte) => (Math.imul(sum, 31) + byte) | 0, sum);

async function exercise(scheme, pool) {
  let source;
  const onProgress = (progress) => {
    if (progress.source) source = progress.source;
  };
  const seed = scheme.name.startsWith('Falcon') ? undefined : new Uint8Array(32).fill(7);
  const { privateKey } = await scheme.generateKeyPair({ seed, onProgress });
  const publicKey = await scheme.importPublicKey(privateKey.publicKey.export('pem'));
  const deterministic = !/GPV|Falcon/.test(scheme.name);
  let sum = seed ? fold(0, publicKey.export('raw')) : 0;
  let sound = true;
  // Enough rounds for an engine to move to its optimising compiler on the way.
  for (let i = 0; i < (/GPV|BG/.test(scheme.name) ? 10 : 300); i++) {
    const signature = privateKey.sign(`é${i}`, { deterministic });
    if (deterministic) sum = fold(sum, signature);
    sound &&= publicKey.verify(signature, `é${i}`) && !publicKey.verify(signature, `e${i}`);
  }
  sound &&= publicKey.verify(await privateKey.signStream(new Blob(['a', 'b'])), 'ab');
  const stream = new Blob(['ab']).stream();
  const reader = stream.getReader();
  while (!(await reader.read()).done);
  reader.releaseLock();
  sound &&= (await privateKey.signStream(stream).catch(({ code }) => code)) === 'INVALID_ARGUMENT';
  sound &&= publicKey.verify(await privateKey.signStream(new Blob(['ab']).stream()), 'ab');
  if (pool) {
    const pair = await pool.generateKeyPair(scheme, { seed });
    const verifier = seed ? publicKey : pair.publicKey;
    const signatures = await pool.signBatch(pair.privateKey, ['a', 'b']);
    const items = signatures.map((signature) => ({ signature, message: 'a' }));
    sound &&= `${await pool.verifyBatch(verifier, items)}` === 'true,false';
  }
  return { source, answer: { sum, sound, backend: publicKey.backend } };
}

function withoutAwait({ ml_dsa65, falcon512 }) {
  const message = new Uint8Array(32).fill(7);
  const { secretKey } = ml_dsa65.keygen(message);
  const signs = (signer) => {
    const { secretKey, publicKey } = signer.keygen();
    return signer.verify(signer.sign(message, secretKey), message, publicKey);
  };
  const sum = fold(0, ml_dsa65.sign(message, secretKey, { extraEntropy: false }));
  return { sum, sound: signs(ml_dsa65) && signs(falcon512) };
}

/** Takes the package's modules as arguments, since hosts differ in how they import them. */
export async function scenario(
  { schemes, configure },
  { paperSchemes },
  { sync, ...composite },
  { createPool } = {},
) {
  // However busy the machine, the matrix comes from where it is found.
  configure({ constantsTimeout: 60_000 });
  const pool = await createPool?.({ size: 2 });
  const answers = { sync: withoutAwait(sync) };
  let constants;
  for (const name of SETS) {
    const { source, answer } = await exercise(schemes[name] ?? paperSchemes[name], pool);
    answers[name] = answer;
    constants ??= source;
  }
  answers.composite = await compositeScenario(composite);
  configure({ simd: false });
  answers.scalar = (await exercise(schemes['GLP-1024'], pool)).answer;
  // conda-forge's Bun 1.3.11 crashes when any worker ends, even an empty one.
  if (!globalThis.Bun) await pool?.close();
  return { answers, constants };
}
