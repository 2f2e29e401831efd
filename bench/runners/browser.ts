// A headless browser, in which the benchmark's workers are Web Workers.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { machine } from 'node:os';
import { join } from 'node:path';
import { versionOf } from '../../scripts/native.ts';
import type { BrowserName } from '../record.ts';
import type { Reply, Request, Service } from '../worker/service.ts';
import type { Server } from './server.ts';
import { workerClient } from './workers.ts';

const START_MILLISECONDS = 120000;

interface Launcher {
  version: string;
  /** The command that opens an address, which is added to it. */
  line: string[];
}

function installed(name: BrowserName, commands: string[], options: string[]): Launcher | undefined {
  const named = process.env[`LATTICE_${name.toUpperCase()}`];
  const command = (named ? [named] : commands).find(versionOf);
  if (!command) return undefined;
  return {
    version: versionOf(command)?.replace(/(?<=\d) .*/, '') ?? name,
    line: [command, ...options],
  };
}

// Chromium and Firefox may not look a name up, so that their own services reach nothing.
const LAUNCHERS: Record<BrowserName, (profile: string) => Launcher | undefined> = {
  chromium: (profile) =>
    installed(
      'chromium',
      ['chromium', 'chromium-browser', 'google-chrome'],
      [
        ...['--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-sync'],
        ...['--disable-background-networking', '--disable-component-update', '--no-proxy-server'],
        ...[
          '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
          `--user-data-dir=${profile}`,
        ],
        ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ],
    ),
  firefox(profile) {
    const settings = ['"network.dns.disabled", true', '"network.proxy.type", 0'];
    writeFileSync(join(profile, 'user.js'), settings.map((s) => `user_pref(${s});\n`).join(''));
    const options = ['--headless', '--no-remote', '--profile', profile];
    return installed('firefox', ['firefox', 'firefox-esr'], options);
  },
  // WebKitGTK's own small browser needs a display, even to tell its version.
  webkit() {
    const usual = `/usr/lib/${machine()}-linux-gnu/webkit2gtk-4.1/MiniBrowser`;
    const command = process.env.LATTICE_WEBKIT ?? usual;
    if (!existsSync(command)) return undefined;
    const args = ['--auto-servernum', command];
    const { stdout } = spawnSync('xvfb-run', [...args, '--version'], { encoding: 'utf8' });
    const version = /WebKitGTK [\d.]+/.exec(stdout ?? '')?.[0];
    return version ? { version, line: ['xvfb-run', ...args] } : undefined;
  },
};

/** Undefined if the browser is not installed. */
export async function startBrowser(name: BrowserName, server: Server, scratch: string) {
  const profile = join(scratch, name);
  mkdirSync(profile);
  const launcher = LAUNCHERS[name](profile);
  if (!launcher) return undefined;
  const [command, ...args] = launcher.line;
  // xvfb-run passes no signal on, so it gets a process group of its own, which is ended whole.
  const detached = name === 'webkit';
  const child = spawn(command, [...args, `${server.url}/${name}/page`], {
    env: { ...process.env, HOME: profile, WEBKIT_DISABLE_COMPOSITING_MODE: '1' },
    stdio: 'ignore',
    detached,
  });
  const kill = () => process.kill((detached ? -1 : 1) * (child.pid as number));
  process.once('exit', kill);
  const gone = new AbortController();
  const ended = once(child, 'exit').then(() => {
    process.off('exit', kill);
    gone.abort();
  });
  const close = async () => gone.signal.aborted || (kill() && ended);

  let waiting: ServerResponse;
  async function nextReply(): Promise<Reply> {
    const [reply, response] = await once(server.exchanges, name, gone).catch(() => {
      throw new Error(`${name} ended, or did not open the benchmark's page.`);
    });
    waiting = response;
    return JSON.parse(reply);
  }
  const timer = setTimeout(close, START_MILLISECONDS);
  await nextReply().finally(() => clearTimeout(timer));

  let workers = 0;
  return {
    version: launcher.version,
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
