import { schemes } from 'lattice-signatures';
import { compositeSchemes } from 'lattice-signatures/composite';
import { paperSchemes } from 'lattice-signatures/paper';
import { expect, it } from 'vitest';
import { chromium } from '../support/browser.js';
import { describeNeeding } from '../support/needs.js';
import {
  asFile,
  cancelMidway,
  download,
  eventually,
  expectSet,
  expectText,
  expectVerdict,
  jobEnded,
  tableText,
  useDemo,
} from './support.js';

const standards = Object.entries(schemes).filter(([, { security }]) => security.standard);
const recommended = Object.entries(compositeSchemes).slice(0, 6);
const sets = {
  ...Object.fromEntries([...standards, ...recommended]),
  ...schemes,
  ...compositeSchemes,
  ...paperSchemes,
};
const setRows = async (page) => (await tableText(page, '#sets tbody')).filter((row) => row[1]);
const MARKUP = '<img src=x onerror=alert(1)>';
const drawing = (page) => page.$eval('#byte-map', (canvas) => canvas.toDataURL());

describeNeeding([chromium], 'the demo’s first screen', () => {
  const demo = useDemo();

  it('signs at once and as you type, and refuses a changed character or bit', async () => {
    const page = await demo.open({ set: 'no such set' });
    await expectSet(page, 'ML-DSA-65');
    await expectText(page, '#sign-time', /^\d.* [µm]s$/);
    await expectText(page, '#verify-time', /^\d.* [µm]s$/);

    const first = await drawing(page);
    await page.fill('#message', `${MARKUP} 🍋`);
    await page.locator('#message').pressSequentially('!?');
    await expectVerdict(page, 'Valid');
    expect(await page.inputValue('#received')).toBe(`${MARKUP} 🍋!?`);
    const second = await drawing(page);
    expect(second).not.toBe(first);

    await page.click('#change');
    await expectVerdict(page, 'Refused One “1” became “9”, in “…ror=alert(9)> 🍋!?”.');
    expect(await page.inputValue('#received')).toBe(`${MARKUP.replace('1', '9')} 🍋!?`);
    await page.fill('#received', `${MARKUP} 🍋!?`);
    await expectVerdict(page, 'Valid');

    await page.click('#flip');
    await expectVerdict(page, 'Refused One bit of the signature was flipped.');
    expect(await drawing(page)).not.toBe(second);
    await page.click('#undo');
    await expectVerdict(page, 'Valid');

    for (const verdict of ['Refused', 'Valid']) {
      await page.click('#byte-map');
      await expectVerdict(page, verdict);
    }

    await page.fill('#message', '');
    await expectVerdict(page, 'Valid');
    await page.click('#change');
    await expectVerdict(page, 'Refused');
  });

  it('lists every set, the standards first, and marks exactly the weak and the broken', async () => {
    const page = await demo.open();
    const options = await page.$$eval('#set option', (all) => all.map((o) => [o.value, o.text]));
    const rows = await setRows(page);
    expect(options.map(([name]) => name)).toEqual(Object.keys(sets));
    expect(rows.map(([name]) => name)).toEqual(Object.keys(sets));
    for (const [i, { security }] of Object.values(sets).entries()) {
      const weak = !security.standard && security.coreSvpBits < 123;
      const mark = weak ? (security.coreSvpBits < 32 ? 'broken' : 'study') : undefined;
      const marks = [options[i][1], rows[i][1].toLowerCase()].map(
        (t) => /study|broken/.exec(t)?.[0],
      );
      expect(marks).toEqual([mark, mark]);
    }

    expect(await page.isVisible('#study-warning')).toBe(false);
    await page.click('#more-sets');
    await page.click('#more-composites');
    await page.getByRole('button', { name: 'GLP-I', exact: true }).click();
    await expectSet(page, 'GLP-I');
    expect(await page.innerText('#study-warning')).toMatch('At 41 bits it is under');
    expect(await page.textContent('.facts')).toMatch(/41 bits.*1,472 bytes.*1,108 bytes/s);
    expect(await page.textContent('.code')).toMatch("paperSchemes['GLP-I']");
    await page.reload();
    await expectSet(page, 'GLP-I');

    await page.selectOption('#set', 'GPV-Ring-128-24');
    await expectText(page, '#study-warning', 'At 11 bits it is broken');
    await expectText(page, '#recorded svg', 'GPV-Ring-128-24 (broken)');
  });

  it('caps the research schemes’ strength at their hash’s 128 bits, in words and bars', async () => {
    const page = await demo.open({ set: 'ring-TESLA-1024' });
    expect(await page.textContent('.facts')).toMatch(/Strength, capped128 bits/);
    const rows = await setRows(page);
    const shares = await page.$$eval('#sets .meter-bar', (bars) =>
      bars.map((bar) => Number(bar.style.getPropertyValue('--share'))),
    );
    const most = schemes['Falcon-1024'].security.coreSvpBits;
    for (const [i, { security }] of Object.values(sets).entries()) {
      const lattice = security.coreSvpBits;
      const bits = security.standard ? lattice : Math.min(lattice, 128);
      const note = bits < lattice ? ` Capped by the hash; the lattice gives ${lattice}` : '';
      expect(rows[i][2]).toBe(`${bits} bits${note}`);
      expect(shares[i] * most).toBeCloseTo(bits);
    }

    await page.selectOption('#set', 'ML-DSA-65');
    await expectSet(page, 'ML-DSA-65');
    expect(await page.textContent('.facts')).toMatch(/Strength182 bits/);
  });

  it('signs and refuses with a set of each family', async () => {
    const page = await demo.open();
    const names = [
      'Falcon-512',
      'MLDSA44-Ed25519-SHA512',
      'GLP-1024',
      'BG-532',
      'ring-TESLA-1024',
      'GPV-Ring-1024-27',
      'GPV-Matrix-128-24',
    ];
    for (const name of names) {
      await page.selectOption('#set', name);
      await expectSet(page, name);
      await page.click('#flip');
      await expectVerdict(page, 'Refused');
    }
  });

  it('draws signatures to one scale', async () => {
    const page = await demo.open();
    // From the left edge, clear of the labels: how far down the bright points reach.
    const depth = () =>
      page.$eval('#byte-map', (canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, 100, canvas.height);
        return (
          data.findLastIndex((alpha, i) => i % 4 === 3 && alpha > 120 && data[i - 3] > 250) / 400 -
          16
        );
      });
    const long = await depth();
    await page.selectOption('#set', 'Falcon-padded-512');
    await expectSet(page, 'Falcon-padded-512');
    expect((await depth()) / long).toBeCloseTo(666 / 3309, 1);
  });

  it('signs a picked or dropped file, whose name stays text', async () => {
    const page = await demo.open();
    const file = asFile(`${MARKUP}.bin`, Buffer.alloc(3e6, 'lattice'));
    await page.setInputFiles('#file', file);
    await expectVerdict(page, 'Valid');
    expect(await page.innerText('#received-file')).toBe(`${file.name} · 3 MB`);
    expect(await page.locator('#playground img').count()).toBe(0);
    const key = await download(page, '#save-public');
    const signature = await download(page, '#save-signature');
    const publicKey = await schemes['ML-DSA-65'].importPublicKey(key.buffer);
    expect(publicKey.verify(signature.buffer, file.buffer)).toBe(true);
    await page.click('#change');
    await expectVerdict(page, /Refused Byte [\d,]+ of the file was changed/);

    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([], 'empty'));
      return transfer;
    });
    await page.dispatchEvent('#message', 'drop', { dataTransfer });
    await expectText(page, '#received-file', 'empty · 0 bytes');
    await expectVerdict(page, 'Valid');
    await page.click('#change');
    await expectVerdict(page, 'Refused');
  });

  it('streams a huge file with progress, and goes on after it is cancelled', async () => {
    const page = await demo.open();
    await page.setInputFiles('#file', demo.hugeFile);
    await expectText(page, '#playground-job', /Signing.* of 20 GB/);
    await cancelMidway(page, 'playground-job');
    await expectVerdict(page, 'Nothing was signed');
    expect(await page.isDisabled('#save-signature')).toBe(true);
    await page.click('#use-text');
    await expectVerdict(page, 'Valid');
  });

  it('asks before a large key, and keeps the old one if that is declined or cancelled', async () => {
    const page = await demo.open();
    const before = await download(page, '#save-public');
    await page.selectOption('#set', 'GPV-Matrix-1024-27');
    await expectText(page, '#key-job', /about 4\d0 MB of memory/);
    expect(page.workers()).toHaveLength(1);
    await page.keyboard.press('Escape');
    await eventually(() => page.inputValue('#set')).toBe('ML-DSA-65');

    await page.selectOption('#set', 'GPV-Matrix-1024-27');
    await page.click('#key-job .go-on');
    await expectVerdict(page, 'Waiting for the GPV-Matrix-1024-27 key pair');
    await cancelMidway(page, 'key-job');
    await eventually(() => page.inputValue('#set')).toBe('ML-DSA-65');
    await eventually(() => page.workers().length).toBe(1);
    expect(await download(page, '#save-public')).toEqual(before);

    await page.click('#new-key');
    await jobEnded(page, 'key-job');
    expect(await download(page, '#save-public')).not.toEqual(before);
  });

  it('asks also when a link names a large set', async () => {
    const page = await demo.open({ set: 'GPV-Matrix-1024-29', wait: false });
    await page.click('#key-job[data-state=asking] .back-out');
    await expectSet(page, 'ML-DSA-65');
    expect(page.url()).toMatch(/set=ML-DSA-65$/);
  });

  it('says so when its worker does not load, and recovers', async () => {
    demo.intercept = ({ headers }, response) =>
      headers['sec-fetch-dest'] === 'worker' && response.writeHead(503).end();
    const page = await demo.open({ wait: false });
    await expectText(page, '#key-job [role=alert]', 'could not be downloaded');
    demo.takeComplaints();
    demo.intercept = undefined;
    await page.click('#new-key');
    await expectSet(page, 'ML-DSA-65');
  });
});
