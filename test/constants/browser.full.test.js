import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { chromium, inPage, launchChromium, openPage, serve, trickle } from '../support/browser.js';
import { describeNeeding } from '../support/needs.js';

describeNeeding([chromium], "BG's matrix in Chromium", () => {
  let browser;
  let server;
  /** Answers a request for the matrix in the place of the server. */
  let answer;
  let expected;

  beforeAll(async () => {
    server = await serve({
      intercept: (request, response) => request.url.endsWith('.bin') && answer?.(response),
    });
    // A name that is not localhost gives a page on loopback the limits of plain HTTP.
    browser = await launchChromium([
      '--no-proxy-server',
      '--host-resolver-rules=MAP plain.test 127.0.0.1',
    ]);
    const { bg912 } = await import('lattice-signatures');
    const { privateKey } = await bg912.generateKeyPair({ seed: new Uint8Array(32) });
    expected = privateKey.sign('a', { deterministic: true }).join();
  });

  afterEach(() => {
    answer = undefined;
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  const downloads = () => server.requests.splice(0).filter((path) => path.endsWith('.bin')).length;

  /** Where the matrix of the page's first key came from, and how many downloads that took. */
  async function firstKey(page, configuration = { constantsTimeout: 60_000 }) {
    const { source, signature } = await inPage(
      page,
      async (configuration) => {
        const { bg912, configure } = await load('/dist/index.js');
        configure(configuration);
        window.puts = [];
        const put = globalThis.Cache?.prototype.put;
        if (put) {
          Cache.prototype.put = function (...args) {
            const putting = put.apply(this, args);
            window.puts.push(putting.catch(() => {}));
            return putting;
          };
        }
        let source;
        const onProgress = (progress) => {
          source = progress.source ?? source;
        };
        const make = () => bg912.generateKeyPair({ seed: new Uint8Array(32), onProgress });
        const [{ privateKey }] = await Promise.all([make(), make()]);
        return { source, signature: privateKey.sign('a', { deterministic: true }).join() };
      },
      configuration,
    );
    expect(signature).toBe(expected);
    // The cache may take its copy after the key is made.
    await page.evaluate(() => Promise.all(window.puts));
    await page.reload();
    return [source, downloads()];
  }

  it('is fetched at first use, then cached, and fetched again if the cache is damaged', async () => {
    const page = await openPage(browser, server);
    await inPage(page, async () => void (await load('/dist/index.js')));
    expect(server.requests.filter((path) => /\.bin$|simd|scalar/.test(path))).toEqual([]);
    expect(await firstKey(page)).toEqual(['fetched', 1]);
    expect(await firstKey(page)).toEqual(['cached', 0]);
    await inPage(page, async () => {
      const cache = await caches.open('lattice-signatures');
      const [request] = await cache.keys();
      const bytes = new Uint8Array(await (await cache.match(request)).arrayBuffer());
      bytes[1_000_000] ^= 1;
      await cache.put(request, new Response(bytes));
    });
    expect(await firstKey(page)).toEqual(['fetched', 1]);
    expect(await firstKey(page)).toEqual(['cached', 0]);
  });

  it('keeps no bad download, whatever its headers ask, but caches what it derives', async () => {
    const page = await openPage(browser, server);
    const headers = { 'cache-control': 'max-age=31536000, immutable' };
    answer = (response) => response.writeHead(200, headers).end('<!doctype html>');
    expect(await firstKey(page)).toEqual(['derived', 1]);
    expect(await firstKey(page)).toEqual(['cached', 0]);
    answer = undefined;
    await inPage(page, () => caches.delete('lattice-signatures'));
    expect(await firstKey(page)).toEqual(['fetched', 1]);
  });

  it('by default gives up a slow download, and does not wait for it on the next visit', async () => {
    const page = await openPage(browser, server);
    answer = trickle;
    expect(await firstKey(page, {})).toEqual(['derived', 1]);
    expect(await firstKey(page)).toEqual(['cached', 0]);
  });

  it('loads on plain HTTP', async () => {
    const page = await openPage(browser, { url: server.url.replace('127.0.0.1', 'plain.test') });
    expect(await inPage(page, () => [typeof caches, typeof crypto.subtle])).toEqual([
      'undefined',
      'undefined',
    ]);
    expect(await firstKey(page)).toEqual(['fetched', 1]);
  });

  it('loads when storage is full', async () => {
    const page = await openPage(browser, server);
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Storage.overrideQuotaForOrigin', {
      origin: server.url,
      quotaSize: 100_000,
    });
    expect(await firstKey(page)).toEqual(['fetched', 1]);
    expect(await firstKey(page)).toEqual(['fetched', 1]);
  });
});
