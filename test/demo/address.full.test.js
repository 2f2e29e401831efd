// The address, the history and the page name one set.
import { expect, it } from 'vitest';
import { chromium } from '../support/browser.js';
import { describeNeeding } from '../support/needs.js';
import { expectSet, expectText, expectVerdict, jobEnded, useDemo } from './support.js';

const GLP_I_SCRIPT = /glp-i\.simd/;
const drawing = (page) => page.$eval('#byte-map', (canvas) => canvas.toDataURL());
const search = (page) => page.evaluate(() => location.search);

async function choose(page, set) {
  await page.selectOption('#set', set);
  await expectSet(page, set);
}

describeNeeding([chromium], 'the demo’s address', () => {
  const demo = useDemo();

  it('keeps the address, the page and the key in step', async () => {
    const page = await demo.open();
    await page.click('#flip');
    await expectVerdict(page, 'Refused');
    const before = await drawing(page);
    await page.click('#sets tr:has([aria-pressed=true]) .badge');
    expect(await drawing(page)).toBe(before);

    await page.click('nav [href="#sets"]');
    await page.click('#sets tr:has-text("Falcon-padded-512") .badge');
    await expectSet(page, 'Falcon-padded-512');
    expect(await search(page)).toBe('?set=Falcon-padded-512');
    await page.evaluate(() => history.back());
    await expectSet(page, 'ML-DSA-65');
    expect(await search(page)).toBe('');
  });

  it('has controls that agree with the page, after a jump back from another site', async () => {
    const page = await demo.open({ set: 'GLP-I' });
    await choose(page, 'ML-DSA-87');
    await page.selectOption('#key-format', 'der');
    await page.goto('about:blank');
    await page.evaluate(() => history.go(-2));
    await expectSet(page, 'GLP-I');
    const picked = await page.$$eval('.picker', (all) => all.map(({ value }) => value));
    expect(new Set(picked)).toEqual(new Set(['GLP-I']));
    await expectText(page, '#command', `GLP-I.public.${await page.inputValue('#key-format')}`);
  });

  it('goes back past a key that was cancelled', async () => {
    const page = await demo.open();
    await choose(page, 'ML-DSA-44');
    const release = demo.hold(GLP_I_SCRIPT);
    await page.selectOption('#set', 'GLP-I');
    await page.click('#key-job .back-out');
    await expectSet(page, 'ML-DSA-44');
    release();
    await page.evaluate(() => history.back());
    await expectSet(page, 'ML-DSA-65');
  });

  it('only scrolls at a link to a section, while a key is made and after it is cancelled', async () => {
    const release = demo.hold(GLP_I_SCRIPT);
    const page = await demo.open({ set: 'GLP-I', wait: false });
    await page.click('#key-job .back-out');
    await page.click('nav [href="#sets"]');
    expect(await page.getAttribute('#key-job', 'data-state')).toBe('stopped');
    expect(await jobEnded(page, 'key-job')).toMatch('was cancelled');

    await choose(page, 'ML-DSA-44');
    await page.selectOption('#set', 'GLP-I');
    await page.click('nav [href="#cores"]');
    release();
    await expectSet(page, 'GLP-I');
    expect(await search(page)).toBe('?set=GLP-I');
  });

  it.each(['GPV-Ring-128-24', 'MLDSA87-Ed448-SHAKE256'])('shows the row of %s', async (set) => {
    const page = await demo.open({ set });
    expect(await page.isVisible(`#sets tr:has-text("${set}")`)).toBe(true);
    expect(await page.isVisible('#sets tr:has-text("GLP-II")')).toBe(false);
  });

  it('takes a name in any case, and says when it knows none', async () => {
    const page = await demo.open({ set: 'falcon-512' });
    await expectSet(page, 'Falcon-512');
    expect(await page.isVisible('#address-note')).toBe(false);

    await page.goto(`${demo.home}index.html?set=<b>Falcon</b>`);
    await expectSet(page, 'ML-DSA-65');
    expect(await page.innerText('#address-note')).toMatch(
      '“<b>Falcon</b>”, but no set has that name',
    );
    await choose(page, 'ML-DSA-44');
    expect(await page.isVisible('#address-note')).toBe(false);
  });
});
