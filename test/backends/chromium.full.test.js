import { build } from 'esbuild';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { chromium, inPage, launchChromium, openPage, serve } from '../support/browser.js';
import { describeNeeding, projectRoot } from '../support/needs.js';
import { others } from './support.js';

describeNeeding([chromium], 'Chromium gives the known answer', () => {
  let server;
  let browser;
  let page;

  beforeAll(async () => {
    const { outputFiles } = await build({
      absWorkingDir: projectRoot,
      entryPoints: ['test/known-answers/transcript.ts'],
      bundle: true,
      format: 'esm',
      write: false,
    });
    const intercept = ({ url }, response) =>
      url === '/transcript.js' &&
      response.writeHead(200, { 'content-type': 'text/javascript' }).end(outputFiles[0].text);
    server = await serve({ intercept });
    browser = await launchChromium();
    page = await openPage(browser, server);
  });

  afterAll(async () => {
    await browser?.close();
    await server?.close();
  });

  /** One compiled module serves each level in turn, so the later ones run on optimised code. */
  const answers = ({ module, index }, backend, levels) =>
    inPage(
      page,
      async ({ url, index, levels }) => {
        const { transcriptHash } = await load('/transcript.js');
        const compiled = await WebAssembly.compileStreaming(fetch(url));
        const hashes = [];
        for (const counts of levels) hashes.push(await transcriptHash(compiled, index, counts));
        return hashes;
      },
      { url: `/ts/wasm/${module.name}.${backend}.wasm`, index, levels },
    );

  it.each(others)('$set on SIMD128, cold and after warm-up', async (set) => {
    const levels = [set.quick, set.full, set.quick];
    expect(await answers(set, 'simd', levels)).toEqual(levels.map(({ sha256 }) => sha256));
  });

  it.each(others.filter(({ index }) => index === 0))('$set on scalar', async (set) => {
    expect(await answers(set, 'scalar', [set.quick])).toEqual([set.quick.sha256]);
  });
});
