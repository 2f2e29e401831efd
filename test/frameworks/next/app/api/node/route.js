import { mlDsa65 } from 'lattice-signatures';
import { createPool } from 'lattice-signatures/pool';
import { signs } from '../../../signs.js';

export async function POST() {
  const pool = await createPool({ size: 1 });
  const { privateKey, publicKey } = await mlDsa65.generateKeyPair();
  const pooled = publicKey.verify(await pool.sign(privateKey, 'a'), 'a');
  await pool.close();
  return Response.json([...(await signs()), pooled]);
}
