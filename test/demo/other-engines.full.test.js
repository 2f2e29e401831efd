// Playwright cannot drive a stock Firefox or WebKit. So a page of the test's own holds the demo in a
// frame as wide as a phone, goes through `visit`, and reports what it saw.
import { expect, it } from 'vitest';
import { firefox, openInFirefox, reporting } from '../support/browser.js';
import { describeNeeding } from '../support/needs.js';
import { openInWebKit, webkit } from '../support/webkit.js';
import { useSite } from './support.js';

/** Runs in the browser. `frame` is the demo's window. */
async function visit(frame) {
  const $ = (selector) => frame.document.querySelector(selector);
  async function until(selector, pattern) {
    for (const end = Date.now() + 60_000; !pattern.test($(selector)?.textContent ?? ''); ) {
      if (Date.now() > end) throw new Error(`${selector} says “${$(selector)?.textContent}”`);
      await new Promise((resume) => setTimeout(resume, 50));
    }
    return $(selector).textContent;
  }
  const signed = (set) => until(`#playground[data-set="${set}"] #verdict`, /^Valid/);
  function choose(set) {
    $('#set').focus();
    $('#set').value = set;
    $('#set').dispatchEvent(new frame.Event('change'));
  }
  const seen = {};

  await signed('ML-DSA-65');
  choose('MLDSA44-ECDSA-P256-SHA256');
  await signed('MLDSA44-ECDSA-P256-SHA256');
  seen.obstacle = $('#cores .obstacle').textContent;
  $('#flip').click();
  await until('#verdict', /^Refused/);
  $('#undo').focus();
  $('#undo').click();
  seen.afterUndo = frame.document.activeElement.id;

  choose('GPV-Matrix-1024-27');
  await until('#key-job', /of memory/);
  seen.whileAsking = frame.document.activeElement.id;
  choose('GLP-I');
  seen.blocked = await until('#key-job[data-state=failed] [role=alert]', /./);
  $('#key-job .go-on').click();
  $('#presign-run').click();
  seen.presigned = await until('#presign-summary', /./);
  seen.address = frame.location.search;
  seen.sticksOut = $('html').scrollWidth - $('html').clientWidth;

  frame.history.back();
  await signed('MLDSA44-ECDSA-P256-SHA256');
  seen.afterBack = $('#presign-summary').textContent;
  return seen;
}

const visitor = (home) => `<!doctype html><meta charset="utf-8">
  <iframe src="${home}index.html" width="340" height="640"></iframe>
  <script type="module">
    const seen = await (${visit})(frames[0]).catch((error) => ({ error: error.message }));
    fetch('/report', { method: 'POST', body: JSON.stringify(seen) });
  </script>`;

for (const [name, need, open] of [
  ['Firefox', firefox, openInFirefox],
  ['WebKit', webkit, openInWebKit],
]) {
  describeNeeding([need], `the demo in ${name}`, () => {
    const site = useSite();

    it('signs with a composite, survives a blocked script, presigns, and goes back', async () => {
      let blocks = 1;
      const { reported, intercept } = reporting();
      site.intercept = (request, response) => {
        if (request.url === '/visitor') {
          response.removeHeader('content-security-policy');
          return response.writeHead(200, { 'content-type': 'text/html' }).end(visitor(site.home));
        }
        if (/glp-i\.simd/.test(request.url) && blocks-- > 0) return response.writeHead(503).end();
        return intercept(request, response);
      };

      expect(await Promise.race([reported, open(`${site.server.url}/visitor`)])).toEqual({
        obstacle: expect.stringMatching('no composite keys'),
        afterUndo: 'change',
        whileAsking: 'set',
        blocked: expect.stringMatching('could not be downloaded'),
        presigned: expect.stringMatching(/^GLP-I: .* \d+\.\d× as fast/),
        address: '?set=GLP-I',
        sticksOut: 0,
        afterBack: '',
      });
    });
  });
}
