// A headless browser, in which the benchmark's workers are Web Workers.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { versionOf } from '../../scripts/native.ts';
import type { Reply, Request, Service } from '../worker/service.ts';
import type { Server } from './server.ts';
import { workerClient } from './workers.ts';

const START_MILLISECONDS = 60000;

// Neither may look a name up, so that the browser's own services reach nothing.
const BROWSERS = {
  chromium: {
    commands: ['chromium', 'chromium-browser', 'google-chrome'],
    prepare: (profile: string) => [
      ...['--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-sync'],
      ...['--disable-background-networking', '--disable-component-update', '--no-proxy-server'],
      ...['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', `--user-data-dir=${profile}`],
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ],
  },
  firefox: {
    commands: ['firefox', 'firefox-esr'],
    prepare(profile: string) {
      const settings = ['"network.dns.disabled", true', '"network.proxy.type", 0'];
      writeFileSync(join(profile, 'user.js'), settings.map((s) => `user_pref(${s});\n`).join(''));
      return ['--headless', '--no-remote', '--profile', profile];
    },
  },
};
export type BrowserName = keyof typeof BROWSERS;

/** Undefined if the browser is neither on PATH nor named in LATTICE_CHROMIUM or LATTICE_FIREFOX. */
export async function startBrowser(name: BrowserName, server: Server, scratch: string) {
  const named = process.env[`LATTICE_${name.toUpperCase()}`];
  const command = (named ? [named] : BROWSERS[name].commands).find(versionOf);
  if (!command) return undefined;
  const profile = join(scratch, name);
  mkdirSync(profile);
  const child = spawn(command, [...BROWSERS[name].prepare(profile), `${server.url}/${name}/page`], {
    env: { ...process.env, HOME: profile },
    stdio: 'ignore',
  });
  const gone = new AbortController();
  const ended = once(child, 'exit').then(() => gone.abort());
  const close = async () => child.kill() && ended;

  let waiting: ServerResponse;
  async function nextReply(): Promise<Reply> {
    const [reply, response] = await once(server.exchanges, name, gone).catch(() => {
      throw new Error(`${command} ended, or did not open the benchmark's page.`);
    });
    waiting = response;
    return JSON.parse(reply);
  }
  const timer = setTimeout(close, START_MILLISECONDS);
  await nextReply().finally(() => clearTimeout(timer));

  let workers = 0;
  return {
    version: versionOf(command) as string,
    worker() {
      const id = workers++;
      const exchange = (request: Request) => {
        waiting.end(JSON.stringify({ id, request }));
        return nextReply();
      };
      return workerClient<Service>(exchange, () => exchange({ method: 'end', args: [] }));
    },
    close,
  };
}

export type Browser = NonNullable<Awaited<ReturnType<typeof startBrowser>>>;
