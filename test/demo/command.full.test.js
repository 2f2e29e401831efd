import { spawn } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { it, onTestFinished } from 'vitest';
import { chromium, launchChromium } from '../support/browser.js';
import { describeNeeding } from '../support/needs.js';
import { eventually, expectSet, expectText, expectVerdict, userShell } from './support.js';

const LOCAL_URL = /http:\/\/localhost:\d+\//;

describeNeeding([chromium], 'npm run demo', () => {
  it('prints the URL of a page that signs, fetches its matrix and starts a pool', async () => {
    // In a process group of its own, so that npm's children end with it.
    const server = spawn('npm', ['run', 'demo'], { ...userShell, detached: true });
    onTestFinished(() => process.kill(-server.pid));
    let output = '';
    server.stdout.on('data', (text) => {
      output = stripVTControlCharacters(output + text);
    });
    await eventually(() => output).toMatch(LOCAL_URL);

    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(`${LOCAL_URL.exec(output)}?set=BG-532`);
    await expectSet(page, 'BG-532');
    await expectText(page, '#constant-rows', 'fetched');
    await page.fill('#received', 'Something else');
    await expectVerdict(page, 'Refused');
    await page.click('#cores-run');
    await expectText(page, '#cores-summary', 'Every signature verified');
  });
});
