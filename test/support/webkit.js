// WebKit, Safari's engine, as WebKitGTK's own small browser on a display that is not shown.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { machine, tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { tool } from './needs.js';

const browser = tool('webkit', {
  commands: ['MiniBrowser', `/usr/lib/${machine()}-linux-gnu/webkit2gtk-4.1/MiniBrowser`],
  label: "WebKitGTK's MiniBrowser",
});
const display = tool('xvfb-run');

export const webkit = browser.missing ? browser : display;

/** Shows `url` until the test ends, and settles if WebKit exits. The page has to report by itself. */
export function openInWebKit(url) {
  const home = mkdtempSync(join(tmpdir(), 'lattice-webkit-'));
  // In a process group of its own, so that the display and WebKit's helpers end with it.
  const group = spawn(display.path, ['--auto-servernum', browser.path, url], {
    env: { PATH: process.env.PATH, HOME: home, TMPDIR: home, WEBKIT_DISABLE_COMPOSITING_MODE: '1' },
    stdio: 'ignore',
    detached: true,
  });
  const ended = once(group, 'exit');
  onTestFinished(async () => {
    if (group.exitCode === null) process.kill(-group.pid);
    await ended;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  return ended;
}
