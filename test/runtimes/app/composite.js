// The composite sets, whose classical half is each host's own.

const codeOf = (call) =>
  call.then(
    () => 'accepted',
    ({ code }) => code,
  );

/** `entry` is a key and a signature that Node made. Gives the names of the checks that fail. */
async function exercise(scheme, entry) {
  const stored = await scheme.importPrivateKey(entry.privateKey);
  const old = Uint8Array.from(atob(entry.signature), (letter) => letter.charCodeAt(0));
  const context = 'frozen';
  const spoilt = old.slice().fill(0xff, -20);

  const fresh = await scheme.generateKeyPair();
  const privateKey = await scheme.importPrivateKey(fresh.privateKey.export('raw'));
  const publicKey = await scheme.importPublicKey(fresh.publicKey.export('pem'));
  const long = new Uint8Array(5000).fill(97);
  const signing = fresh.privateKey.signAsync(long);
  long.fill(0);
  const text = 'a'.repeat(5000);
  const streamed = await privateKey.signStream(new Blob([text]));
  const outOfRange = privateKey.export('raw').fill(0xff, 39, 71);

  const checks = {
    fingerprint: (await stored.publicKey.fingerprint()) === entry.publicKeyHash,
    stored: await stored.publicKey.verifyAsync(old, 'hello', { context }),
    spoilt: !(await stored.publicKey.verifyAsync(spoilt, 'hello', { context })),
    imported: await stored.publicKey.verifyAsync(await stored.signAsync('a'), 'a'),
    equal: privateKey.publicKey.equals(publicKey),
    generated: await publicKey.verifyStream(await signing, new Blob([text])),
    streamed: await fresh.publicKey.verifyAsync(streamed, text),
    outOfRange:
      !/P256|RSA/.test(scheme.name) ||
      (await codeOf(scheme.importPrivateKey(outOfRange))) === 'INVALID_KEY',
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
