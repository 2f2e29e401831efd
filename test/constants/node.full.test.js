import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { serve, trickle } from '../support/browser.js';
import { projectRoot } from '../support/needs.js';
import { inNode } from '../support/process.js';

const folder = join(projectRoot, 'dist/constants');
const size = readFileSync(
  join(
    folder,
    readdirSync(folder).find((name) => name.startsWith('BG-532')),
  ),
).length;

/** How the server answers under /<name>/, given the right bytes. */
const ANSWERS = {
  sound: (response, bytes) => response.end(bytes),
  missing: (response) => response.writeHead(404).end(),
  html: (response) => response.end('<!doctype html><title>App</title>'),
  short: (response, bytes) => response.end(bytes.subarray(0, -1)),
  long: (response, bytes) => response.end(Buffer.concat([bytes, Buffer.of(0)])),
  wrong: (response, bytes) => response.end(bytes.fill(bytes[size - 9] ^ 1, size - 9, size - 8)),
  cut: (response, bytes) => response.write(bytes.subarray(0, 99_999), () => response.destroy()),
  silent() {},
  stalled: (response, bytes) => response.write(bytes.subarray(0, 99_999)),
  dripping: trickle,
  slow(response, bytes) {
    response.write(bytes.subarray(0, 99_999));
    setTimeout(() => response.end(bytes.subarray(99_999)), 300);
  },
};

const server = await serve({
  intercept(request, response) {
    const [, answer, name] = new URL(request.url, 'http://localhost').pathname.split('/');
    ANSWERS[answer](response, readFileSync(join(folder, name)));
    return true;
  },
});
afterAll(() => server.close());

const requestsTo = (answer) => server.requests.filter((path) => path.startsWith(`/${answer}/`));

/** Makes three keys at once in a new process. */
const start = (configuration) =>
  inNode(async (configuration) => {
    const { configure } = await load('lattice-signatures');
    const scheme = (await load('lattice-signatures/paper')).paperSchemes['BG-532'];
    configure(configuration);
    const reports = [];
    const onProgress = (progress) => progress.phase === 'constants' && reports.push(progress);
    const seed = new Uint8Array(32);
    const pairs = await Promise.all(
      [1, 2, 3].map(() => scheme.generateKeyPair({ seed, onProgress })),
    );
    pairs.push(await scheme.generateKeyPair({ seed }));
    const signatures = pairs.map(({ privateKey }) =>
      privateKey.sign('a', { deterministic: true }).join(),
    );
    return { last: reports.at(-1), signatures: [...new Set(signatures)] };
  }, configuration);

describe("BG's matrix in Node", async () => {
  const packaged = await start({ constantsTimeout: 60_000 });
  const from = (source) => ({
    last: { phase: 'constants', source, loaded: size, total: size },
    signatures: [packaged.signatures[0]],
  });

  it('is read from the package', () => expect(packaged).toEqual(from('package')));

  it('is fetched from constantsUrl, once for all callers', async () => {
    expect(await start({ constantsUrl: `${server.url}/sound`, constantsTimeout: 60_000 })).toEqual(
      from('fetched'),
    );
    expect(requestsTo('sound').length).toBe(1);
  });

  it('is derived on request, with no download', async () => {
    const before = server.requests.length;
    const configuration = { constantsUrl: `${server.url}/sound/`, constants: 'derive' };
    expect(await start(configuration)).toEqual(from('derived'));
    expect(server.requests.length).toBe(before);
  });

  it.each(['missing', 'html', 'short', 'long', 'wrong', 'cut', 'silent', 'stalled', 'dripping'])(
    'is derived, to the same keys, after a download that is %s',
    async (answer) => {
      const constantsTimeout = /silent|stalled|dripping/.test(answer) ? undefined : 60_000;
      const configuration = { constantsUrl: `${server.url}/${answer}/`, constantsTimeout };
      expect(await start(configuration)).toEqual(from('derived'));
    },
  );

  it("survives one caller's abort or error, and starts afresh after everyone's", async () => {
    const outcomes = await inNode(async (url) => {
      const { configure } = await load('lattice-signatures');
      const scheme = (await load('lattice-signatures/paper')).paperSchemes['BG-532'];
      const outcome = (options) =>
        scheme.generateKeyPair(options).then(
          ({ privateKey, publicKey }) => publicKey.verify(privateKey.sign('a'), 'a'),
          (error) => error.name,
        );
      const quitter = () => {
        const controller = new AbortController();
        return outcome({ signal: controller.signal, onProgress: () => controller.abort() });
      };
      // The process would not end in time if this download were left open.
      configure({ constantsUrl: `${url}/stalled/`, constantsTimeout: 1e6 });
      const alone = await quitter();
      configure({ constantsUrl: `${url}/slow/` });
      const thrower = outcome({ onProgress: () => null.fail });
      return [alone, ...(await Promise.all([quitter(), thrower, outcome({})]))];
    }, server.url);
    expect(outcomes).toEqual(['AbortError', 'AbortError', 'TypeError', true]);
    expect(requestsTo('slow').length).toBe(1);
  });
});
