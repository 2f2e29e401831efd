// The three engines. Each `measure(bytes, options)` runs that function of measure.js in one.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { inScratchFolder } from '../kernels/wasm.js';
import { firefox, openInFirefox, reporting, serve } from '../support/browser.js';
import { tool } from '../support/needs.js';
import { run } from '../support/process.js';

const script = (url, bytes, options) => `import { measure } from '${url}';
  const results = () => measure(new Uint8Array([${bytes.join()}]), ${JSON.stringify(options)});`;

const inProgram = (need) => ({
  need,
  measure: (bytes, options) =>
    inScratchFolder(async (folder) => {
      const file = join(folder, 'main.mjs');
      const start = script(new URL('measure.js', import.meta.url), bytes, options);
      await writeFile(file, `${start} console.log(JSON.stringify(results()));`);
      return JSON.parse(await run(need.path, [file], { timeout: 0 }));
    }),
});

/** A page's clock is coarse on purpose, and its scripts may not run for long. */
const PREFERENCES = {
  'privacy.reduceTimerPrecision': false,
  'privacy.reduceTimerPrecision.unconditional': false,
  'dom.max_script_run_time': 0,
};

async function inFirefox(bytes, options) {
  const page = `<script type="module">${script('/test/timing/measure.js', bytes, options)}
    const report = (value) => fetch('/report', { method: 'POST', body: JSON.stringify(value) });
    Promise.resolve().then(results).then(report, (error) => report({ error: String(error) }));
    </script>`;
  const { reported, intercept } = reporting();
  const server = await serve({
    intercept: (request, response) =>
      request.url === '/'
        ? response.setHeader('content-type', 'text/html').end(page)
        : intercept(request, response),
  });
  onTestFinished(server.close);
  const exited = openInFirefox(server.url, PREFERENCES).then(() => ({ error: 'Firefox exited.' }));
  const results = await Promise.race([reported, exited]);
  if (results.error) throw new Error(results.error);
  return results;
}

export const engines = {
  V8: inProgram({ path: process.execPath }),
  SpiderMonkey: { need: firefox, measure: inFirefox },
  JavaScriptCore: inProgram(tool('bun')),
};
