import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mlDsa65 } from 'lattice-signatures';
import { expect, it, onTestFinished } from 'vitest';
import { chromium, launchChromium } from '../support/browser.js';
import { describeNeeding } from '../support/needs.js';
import { run } from '../support/process.js';
import { frameworks, programOf, useProject } from './project.js';

const next = programOf('next/dist/bin/next');

/** Serves the built app on loopback until the test ends. */
async function start(options) {
  const args = [next, 'start', '--hostname', '127.0.0.1', '--port', '0'];
  const server = spawn(process.execPath, args, {
    ...options,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(server, 'exit');
  onTestFinished(() => server.kill('SIGKILL') && ended);
  let output = '';
  for await (const chunk of server.stdout.iterator({ destroyOnReturn: false })) {
    output += chunk;
    if (output.includes('Ready')) return /http:\/\/127\.0\.0\.1:\d+/.exec(output)[0];
  }
  throw new Error(`next start ended: ${output}`);
}

describeNeeding([frameworks, chromium], "Next.js, with the docs' middleware", () => {
  const project = useProject('next', ['middleware.js']);

  it.each(['--webpack', '--turbopack'])('builds with %s, and verifies', async (bundler) => {
    const { privateKey, publicKey } = await mlDsa65.generateKeyPair();
    const env = {
      ...process.env,
      NODE_ENV: 'production',
      NEXT_TELEMETRY_DISABLED: '1',
      PUBLIC_KEY: publicKey.export('pem'),
    };
    const options = { cwd: project.cwd, env };
    const log = await run(process.execPath, [next, 'build', bundler], options);
    expect(log).toContain('Compiled successfully'); // and so with no warning
    const url = await start(options);

    const headers = { 'x-signature': Buffer.from(privateKey.sign('hello')).toString('hex') };
    const post = async (route, body) =>
      (await fetch(`${url}/api/${route}`, { method: 'POST', headers, body })).text();
    expect(await post('signed', 'hello')).toBe('hello');
    expect(await post('signed', 'hellO')).toBe('Bad signature');
    expect(await post('edge')).toBe('[true,true,true]');
    expect(await post('node')).toBe('[true,true,true,true]');

    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(url);
    expect(await page.textContent('output', { timeout: 120_000 })).toBe('true,true,true');
  });
});
