// What must hold of the key-file reader for any bytes at all. Returns whether they were a key.
import assert from 'node:assert/strict';
import { parseDer, tryParsing } from '../../../ts/key-files/asn1.ts';
import { isBinary } from '../../../ts/key-files/der.ts';
import { readKeyFile } from '../../../ts/key-files/read.ts';
import { writeKeyFile } from '../../../ts/key-files/write.ts';
import { LatticeError } from '../../../ts/runtime/errors.ts';
import { PASSPHRASE, SEED } from '../samples.js';

const SECRET = Buffer.from(SEED).toString('base64').slice(0, 8);

/** BER, certificates, encrypted keys and optional fields are read but never written. */
function isWrittenForm(der) {
  const tags = tryParsing(parseDer, der)?.members.map(({ tag }) => tag.toString(16));
  return ['30,3', '2,30,4'].includes(tags?.join());
}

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
  assert(file.type === 'public' ? file.publicKey && !file.privateKey : file.privateKey);

  const { oid, name } = file.algorithm;
  const format = oid ? 'pem' : 'jwk';
  const written = writeKeyFile(format, { ...file, oid, name });
  assert.deepEqual(writeKeyFile(format, { ...(await readKeyFile(written)), oid, name }), written);

  if (isBinary(bytes) && isWrittenForm(bytes)) {
    const again = writeKeyFile('der', { ...file, oid });
    assert(data.equals(again), 'what decodes encodes back to the same bytes');
  }
  return true;
}
