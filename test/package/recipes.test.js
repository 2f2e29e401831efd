// What the recipes promise beyond their own lines, which examples.test.js checks.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { parseDer } from '../../ts/key-files/asn1.ts';
import { describeNeeding, vectors } from '../support/needs.js';
import { recipe, runRecipe } from './recipe.js';

const packages = ['node_modules/@noble/post-quantum'];

it("takes a cookie's token only as it was issued, and only until it expires", async () => {
  const accepted = await runRecipe(recipe('A Falcon token in a cookie'), async () => {
    const [header, payload, signature] = token.split('.');
    const other = issue(privateKey, { sub: 'bob' }, 900).split('.')[1];
    const signed = (text) => `${text}.${encode(privateKey.sign(text))}`;
    const withClaims = (claims) => signed(`${header}.${encode(JSON.stringify(claims))}`);
    const tokens = {
      issued: token,
      missing: undefined,
      expired: issue(privateKey, {}, -1),
      "a stranger's": issue((await falcon512.generateKeyPair()).privateKey, {}, 900),
      'other claims': `${header}.${other}.${signature}`,
      'another audience': withClaims({ aud: 'other', exp: 2 ** 40 }),
      'no expiry': withClaims({ aud: AUDIENCE }),
      'another header': signed(`${encode('{"alg":"none"}')}.${payload}`),
      'no signature': `${header}.${payload}`,
      'a part too many': `${token}.`,
      'a stray character': `${token}!`,
    };
    return Object.keys(tokens).filter((name) => check(publicKey, tokens[name]));
  });
  expect(accepted).toEqual(['issued']);
});

it('signs a file with a KMS that sees only 64 bytes, and notices another key', async () => {
  const outcome = await runRecipe(
    recipe('Signing a large file with a key in a KMS'),
    async () => {
      const { ml_dsa65: peer } = await load('@noble/post-quantum/ml-dsa.js');
      const [pair, stranger] = [peer.keygen(), peer.keygen()];
      const PublicKey = (await mlDsa65.importPublicKey(pair.publicKey)).export('der');
      const requests = [];
      const kmsWith = ({ secretKey }) => ({
        getPublicKey: async () => ({ PublicKey }),
        async sign({ Message, MessageType }) {
          requests.push(`${MessageType} ${Message.length}`);
          return { Signature: peer.internal.sign(Message, secretKey, { externalMu: true }) };
        },
      });
      const [file, context] = [Buffer.alloc(1_000_000, 'large'), Buffer.from('my-app')];
      (await load('node:fs')).writeFileSync('file', file);
      const signature = await signFile(kmsWith(pair), 'alias/a', 'file', 'my-app');
      const moved = await signFile(kmsWith(stranger), 'alias/a', 'file').catch(String);
      return { requests, moved, valid: peer.verify(signature, file, pair.publicKey, { context }) };
    },
    { packages },
  );
  expect(outcome).toEqual({
    requests: ['EXTERNAL_MU 64', 'EXTERNAL_MU 64'],
    moved: expect.stringMatching('did not sign'),
    valid: true,
  });
});

const falcon = vectors('falcon');

describeNeeding([falcon], "with Falcon's published files", () => {
  const read = (name) => readFileSync(join(falcon.path, name));
  const firstAnswer = (text) =>
    ['msg', 'pk', 'sm'].map((name) => `${text}`.match(`\n${name} = (\\w+)`)[1]);

  it("converts NIST's signed messages and padded signatures, which are false as they are", async () => {
    const argument = [512, 1024].map((n) => [
      n,
      firstAnswer(gunzipSync(read(`falcon${n}-KAT.rsp.gz`))),
      firstAnswer(read(`padded-${n}.rsp`)),
    ]);
    const verdicts = await runRecipe(
      recipe('Falcon signatures in other forms'),
      async (sets) => {
        const { schemes } = await load('lattice-signatures');
        const bytesOf = (texts) => texts.map((text) => Buffer.from(text, 'hex'));
        const verdicts = [];
        for (const [n, first, second] of sets) {
          const [plain, fixed] = [schemes[`Falcon-${n}`], schemes[`Falcon-padded-${n}`]];
          const under = async (scheme, [message, key], signature) =>
            (await scheme.importPublicKey(key)).verify(signature, message);
          const [a, b] = [bytesOf(first), bytesOf(second)];
          const { signature, message } = splitSigned(a[2]);
          const padded = b[2].subarray(0, fixed.sizes.signature);
          verdicts.push({
            converted: [
              message.equals(a[0]),
              await under(plain, a, signature),
              await under(fixed, a, pad(signature, fixed)),
              await under(plain, b, unpad(padded)),
            ],
            unconverted: [
              await under(plain, a, a[2]),
              await under(fixed, a, signature),
              await under(plain, b, padded),
            ],
          });
        }
        return verdicts;
      },
      { argument, packages },
    );
    const wanted = { converted: [true, true, true, true], unconverted: [false, false, false] };
    expect(verdicts).toEqual([wanted, wanted]);
  });

  it('cuts a key into the parts that Bouncy Castle itself stores', async () => {
    const file = read('bouncy-castle-512.priv.der');
    const [, f, g, F, attached] = parseDer(parseDer(file).members[2].content).members;
    const parts = await runRecipe(
      recipe('A Falcon key for Bouncy Castle'),
      async (file) => {
        const parts = partsOf(await falcon512.importPrivateKey(Uint8Array.from(file)));
        return [parts.f, parts.g, parts.F, parts.h].map((part) => [...part]);
      },
      { argument: [...file] },
    );
    expect(parts).toEqual([f, g, F, attached.members[0]].map(({ content }) => [...content]));
  });
});
