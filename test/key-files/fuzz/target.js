// What must hold of the key-file reader for any bytes at all. Returns whether they were a key.
import assert from 'node:assert/strict';
import { fromBER } from 'asn1js';
import { readAsWritten } from '../../../ts/key-files/as-written.ts';
import { readContainer } from '../../../ts/key-files/containers.ts';
import { readKeyFile } from '../../../ts/key-files/read.ts';
import { writeKeyFile } from '../../../ts/key-files/write.ts';
import { LatticeError } from '../../../ts/runtime/errors.ts';
import { PASSPHRASE, SEED } from '../samples.js';

const SECRET = Buffer.from(SEED).toString('base64').slice(0, 8);

/** Certificates, encrypted keys, the "both" form and optional fields are read but never written. */
function isWrittenForm(der, file) {
  const tags = fromBER(der).result.valueBlock.value.map(({ idBlock }) => idBlock.tagNumber);
  return ['16,3', '2,16,4'].includes(tags.join()) && !(file.seed && file.expanded);
}

const looksLikeDer = (bytes) =>
  bytes[0] === 0x30 && readContainer(bytes, PASSPHRASE).catch(() => undefined);

export async function fuzz(data) {
  const bytes = new Uint8Array(data);
  let file;
  try {
    file = await readKeyFile(bytes, PASSPHRASE);
  } catch (error) {
    if (!(error instanceof LatticeError)) throw error;
    assert(error.message.length < 500 && !/\p{Cc}/u.test(error.message), 'a short, plain message');
    assert(!error.message.includes(SECRET) && !error.cause, 'no secret in the error');
    return false;
  } finally {
    assert(data.equals(bytes), "the caller's bytes are left alone");
  }
  assert(file.type === 'public' ? file.publicKey && !file.seed : file.seed || file.expanded);

  const { oid, name } = file.algorithm;
  const format = oid ? 'pem' : 'jwk';
  const written = writeKeyFile(format, { ...file, oid, name });
  assert.deepEqual(writeKeyFile(format, { ...(await readKeyFile(written)), oid, name }), written);

  const parsed = await looksLikeDer(bytes);
  if (parsed && isWrittenForm(bytes, parsed)) {
    const again = writeKeyFile('der', { ...parsed, oid: parsed.algorithm.oid });
    assert(data.equals(again), 'what decodes encodes back to the same bytes');
  }
  if (oid && bytes[0] === 0x30) {
    const quick = await (async () => readAsWritten(bytes))().catch(() => undefined);
    if (quick) assert.deepEqual(parsed, quick, 'the short cut agrees with the ASN.1 parser');
  }
  return true;
}
