// The recipes that need large libraries. They run on this Node, and on the newest.
import { describe, expect, it } from 'vitest';
import { workspace } from '../cli/command.js';
import { openssl, opensslIn } from '../interop/openssl.js';
import { extras } from '../runtimes/project.js';
import { describeNeeding, tool } from '../support/needs.js';
import { recipe, runRecipe } from './recipe.js';

const node26 = tool('node26');
const packages = [
  '@peculiar/x509',
  '@simplewebauthn/server',
  'jsonwebtoken',
  'reflect-metadata',
].map((name) => `test/runtimes/node_modules/${name}`);
const isOldNode = Number.parseInt(process.versions.node, 10) <= 22;

/** Registers a passkey of each set from a software authenticator, and signs in with it. */
async function usePasskeys() {
  const server = await load('@simplewebauthn/server');
  const { isoCBOR } = await load('@simplewebauthn/server/helpers');
  const { createHash } = await load('node:crypto');
  const { mlDsa44, mlDsa65, mlDsa87 } = await load('lattice-signatures/ml-dsa');
  const sha256 = (data) => createHash('sha256').update(data).digest();
  const text = (bytes) => Buffer.from(bytes).toString('base64url');
  const [rpID, origin, challenge, id] = [
    'app.example',
    'https://app.example',
    text('once'),
    'AAAA',
  ];
  const expected = { expectedChallenge: challenge, expectedOrigin: origin, expectedRPID: rpID };
  const clientData = (type) => JSON.stringify({ type, challenge, origin });
  const answer = (type, response) => ({
    id,
    rawId: id,
    type: 'public-key',
    clientExtensionResults: {},
    response: { clientDataJSON: text(clientData(type)), ...response },
  });
  const authData = (flags, ...more) =>
    Buffer.concat([sha256(rpID), Buffer.of(flags, 0, 0, 0, 0), ...more]);

  async function signIn([scheme, alg, options]) {
    const { privateKey, publicKey } = await scheme.generateKeyPair();
    const coseKey = isoCBOR.encode(
      new Map([
        [1, 7],
        [3, alg],
        [-1, publicKey.export('raw')],
      ]),
    );
    const attested = authData(0x45, Buffer.alloc(16), Buffer.of(0, 3, 0, 0, 0), coseKey);
    const attestation = new Map([
      ['fmt', 'none'],
      ['attStmt', new Map()],
      ['authData', Uint8Array.from(attested)],
    ]);
    const { registrationInfo } = await server.verifyRegistrationResponse({
      ...expected,
      ...options,
      response: answer('webauthn.create', { attestationObject: text(isoCBOR.encode(attestation)) }),
    });
    const verdicts = [];
    for (const signed of [clientData('webauthn.get'), 'something else']) {
      const signature = text(privateKey.sign(Buffer.concat([authData(5), sha256(signed)])));
      const { verified } = await server.verifyAuthenticationResponse({
        ...expected,
        credential: registrationInfo.credential,
        response: answer('webauthn.get', { authenticatorData: text(authData(5)), signature }),
      });
      verdicts.push(verified);
    }
    return verdicts;
  }

  const all = { supportedAlgorithmIDs: [-48, -49, -50] };
  const options = await server.generateRegistrationOptions({
    rpName: 'App',
    rpID,
    userName: 'ada',
  });
  const sets = [
    [mlDsa44, -48],
    [mlDsa65, -49, all],
    [mlDsa87, -50, all],
  ];
  return {
    offered: options.pubKeyCredParams.some(({ alg }) => alg === -48),
    verdicts: await Promise.all(sets.map((set) => signIn(set).catch(() => 'refused'))),
  };
}

/** For each set, whether a token passes that was made from the public key alone. */
async function takesPemForSecret() {
  const { default: jwt } = await load('jsonwebtoken');
  const { falcon512, mlDsa65 } = await load('lattice-signatures');
  const passes = {};
  for (const scheme of [falcon512, mlDsa65]) {
    const pem = (await scheme.generateKeyPair()).publicKey.export('pem');
    const token = jwt.sign({ sub: 'ada' }, pem, { algorithm: 'HS256' });
    passes[scheme.name] = await new Promise((resolve) =>
      jwt.verify(token, pem, (error) => resolve(!error)),
    );
  }
  return passes;
}

describeNeeding([extras, node26, openssl], 'with other libraries', () => {
  describe.each([
    [process.version, process.execPath, isOldNode],
    ['26', node26.path, false],
  ])('on Node %s', (_, node, isOld) => {
    const inNode = (code, action) => runRecipe(code, action, { packages, node });

    it('a passkey of each set registers and signs in', async () => {
      expect(await inNode(recipe('Passkeys'), usePasskeys)).toEqual({
        offered: true,
        verdicts: Array(3).fill([true, false]),
      });
    });

    if (isOld) {
      it('install() alone is not enough for passkeys', async () => {
        const code = "(await import('lattice-signatures/webcrypto')).install();";
        expect(await inNode(code, usePasskeys)).toEqual({
          offered: false,
          verdicts: Array(3).fill('refused'),
        });
      });
    }

    it('jsonwebtoken takes a public key that Node cannot parse for an HMAC secret', async () => {
      expect(await inNode('', takesPemForSecret)).toEqual({
        'Falcon-512': true,
        'ML-DSA-65': isOld,
      });
    });

    it("OpenSSL accepts the CA's certificate, the request and the key", async () => {
      const { spoilt, ...files } = await inNode(recipe('A CA, a request'), async () => {
        const der = new Uint8Array(request.rawData.slice(0));
        der[der.length - 99] ^= 1;
        return {
          'ca.pem': caPem,
          'certificate.pem': certificatePem,
          'key.pem': keyPem,
          'request.pem': request.toString('pem'),
          spoilt: await certify(der, 'app.example').catch(String),
        };
      });
      expect(spoilt).toMatch('not signed by its own key');
      const ssl = opensslIn(workspace(files));
      const checks = '-x509_strict -check_ss_sig -purpose sslserver -verify_hostname app.example';
      expect(ssl(`verify ${checks} -CAfile ca.pem certificate.pem`).out).toMatch(': OK');
      const { out, err } = ssl('req -in request.pem -verify -noout');
      expect(out + err).toMatch('verify OK');
      expect(ssl('x509 -in certificate.pem -pubkey -noout').out).toBe(
        ssl('pkey -in key.pem -pubout').out,
      );
    });
  });
});
