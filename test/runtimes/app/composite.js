// The composite sets, whose classical half is each host's own.

const codeOf = (call) =>
  call.then(
    () => 'accepted',
    ({ code }) => code,
  );

/** `entry` is a key and a signature that Node made. */
async function withStoredKey(scheme, entry) {
  const stored = await scheme.importPrivateKey(entry.privateKey);
  const { publicKey } = stored;
  const old = Uint8Array.from(atob(entry.signature), (letter) => letter.charCodeAt(0));
  const context = 'frozen';
  const spoilt = old.slice().fill(0xff, -20);
  return {
    fingerprint: (await publicKey.fingerprint()) === entry.publicKeyHash,
    stored: await publicKey.verifyStream(old, new Blob(['hello']), { context }),
    spoilt: !(await publicKey.verifyAsync(spoilt, 'hello', { context })),
    imported: await publicKey.verifyAsync(await stored.signAsync('a'), 'a'),
  };
}

/** One set for each way that a host makes a key. The larger RSA keys would take seconds. */
const MADE_ANEW = /^MLDSA44-(ECDSA|Ed25519|RSA2048-PSS)|^MLDSA87-ECDSA-P/;

async function withNewKey(scheme) {
  const fresh = await scheme.generateKeyPair();
  const privateKey = await scheme.importPrivateKey(fresh.privateKey.export('raw'));
  const publicKey = await scheme.importPublicKey(fresh.publicKey.export('pem'));
  const long = new Uint8Array(5000).fill(97);
  const signing = fresh.privateKey.signAsync(long);
  long.fill(0);
  const text = 'a'.repeat(5000);
  const streamed = await privateKey.signStream(new Blob([text]));
  const outOfRange = privateKey.export('raw').fill(0xff, 39, 71);

  return {
    equal: privateKey.publicKey.equals(publicKey),
    generated: await publicKey.verifyStream(await signing, new Blob([text])),
    streamed: await fresh.publicKey.verifyAsync(streamed, text),
    outOfRange:
      !/P256|P521|RSA/.test(scheme.name) ||
      (await codeOf(scheme.importPrivateKey(outOfRange))) === 'INVALID_KEY',
  };
}

/** Gives the names of the checks that fail. */
async function exercise(scheme, entry) {
  const checks = {
    ...(await withStoredKey(scheme, entry)),
    ...(MADE_ANEW.test(scheme.name) && (await withNewKey(scheme))),
  };
  return Object.keys(checks).filter((name) => !checks[name]);
}

export async function compositeScenario({ compositeSchemes, stored }) {
  const failed = [];
  for (const entry of stored) {
    const names = await exercise(compositeSchemes[entry.name], entry).catch((error) => [error]);
    failed.push(...names.map((name) => `${entry.name}: ${name}`));
  }
  return { failed, sound: failed.length === 0 };
}
