import { cpSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { expectSet, expectVerdict, userShell } from '../demo/support.js';
import { launchChromium, serve } from '../support/browser.js';
import { projectRoot } from '../support/needs.js';
import { run } from '../support/process.js';

/** A copy of the project that a suite may change and build. Call inside the suite. */
export function useProjectCopy() {
  let cwd;
  const path = (file) => join(cwd, file);
  const shell = (line) => run('sh', ['-c', line], { ...userShell, cwd });

  beforeAll(() => {
    cwd = mkdtempSync(join(tmpdir(), 'lattice-'));
    const filter = (file) => !/[\\/](node_modules|dist|build|\.git)$/.test(file);
    for (const name of readdirSync(projectRoot)) {
      cpSync(join(projectRoot, name), path(name), { recursive: true, filter });
    }
    symlinkSync(join(projectRoot, 'node_modules'), path('node_modules'));
  });

  afterAll(() => rmSync(cwd, { recursive: true }));

  async function expectInBenchmark(set) {
    const report = await shell(`npm run bench -- --quick ${set}`);
    expect(report).toMatch(new RegExp(`${set} +\\| +\\d`));
  }

  /** Gives the page, on which the set has signed and verified. */
  async function expectInDemo(set) {
    await shell('npm run build:demo');
    const server = await serve({ root: path('demo/dist') });
    const browser = await launchChromium();
    onTestFinished(() => Promise.all([browser.close(), server.close()]));
    const page = await browser.newPage();
    await page.goto(`${server.url}/?set=${set}`);
    await expectSet(page, set);
    await expectVerdict(page, 'Valid');
    return page;
  }

  return { path, shell, expectInBenchmark, expectInDemo };
}
