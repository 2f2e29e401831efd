// That the benchmark runs and reports all that it should. No figure is judged.
import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { canBuild, hostBackend } from '../backends/support.js';
import { chromium } from '../support/browser.js';
import { describeNeeding, projectRoot } from '../support/needs.js';

const bench = (args, env) =>
  spawnSync(process.execPath, ['--import', 'tsx', 'bench/main.ts', ...args], {
    cwd: projectRoot,
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });

it('runs the rest without a C compiler, and says so', () => {
  const { status, stdout } = bench(['--quick', 'GLP-I'], { LATTICE_CC: 'no-such-compiler' });
  expect(status).toBe(0);
  expect(stdout).toMatch(/\| sign +\|.*\| +0\.35 \| +634,988 cycles \|/);
  expect(stdout).toMatch(/wasm scalar/);
  expect(stdout).toMatch(/native scalar build was left out: it needs a C compiler/);
});

it("prints a paper's results beside ours, and copes with a set that no paper has", () => {
  const { status, stdout } = bench(['--quick', '--papers', 'ring-TESLA-I', 'GLP-1024'], {
    LATTICE_CC: 'no-such-compiler',
  });
  expect(status).toBe(0);
  // Seven standard errors each way.
  expect(stdout).toMatch(/ring-TESLA-I +\| +0\.(2[4-9]|3[0-3])\d ±0\.\d+ \| +0\.23 \|/);
  expect(stdout).toMatch(/GLP-1024 +\| ours/);
});

it('times a composite set beside its halves', () => {
  const { status, stdout } = bench(['--quick', 'mldsa44-ecdsa'], {
    LATTICE_CC: 'no-such-compiler',
  });
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /MLDSA44-ECDSA-P256-SHA256 .*sign, against its two halves.*\n.*verify, against.* 1\.2×/,
  );
});

it('says what it lacks to count instructions', () => {
  const { status, stderr } = bench(['--counts', 'GLP-I'], { LATTICE_CC: 'no-such-compiler' });
  expect(status).toBe(2);
  expect(stderr).toMatch(/No instructions were counted: that needs/);
});

it.each([
  [['sphincs'], /No set matches "sphincs".*GLP-1024/],
  [['--papers', '--record'], /--papers does not go with --record/],
  [['--counts', 'GPV-Matrix-1024'], /only with --slow/],
  [['--fast'], /Unknown option '--fast'/],
])('refuses %j', (args, message) => {
  const { status, stderr } = bench(args);
  expect(status).toBe(2);
  expect(stderr).toMatch(message);
});

describeNeeding([canBuild(hostBackend), chromium], 'with a compiler and Chromium', () => {
  it('times every build and interface', () => {
    const args = ['--quick', '--interfaces', '--json', 'GLP-1024'];
    const { status, stdout, stderr } = bench(args, { LATTICE_FIREFOX: 'no-such-browser' });
    expect(status, stderr).toBe(0);
    const { sets, notes, classical } = JSON.parse(stdout);
    const { profiles, starts, bundleBytes } = sets['GLP-1024'];
    const { shake256, ...timings } = sets['GLP-1024'].timings;
    expect(shake256['verify@8000000'].e).toBeGreaterThan(0);
    const builds = ['wasm-simd', 'wasm-scalar', 'native-scalar', `native-${hostBackend}`];
    const interfaces = ['chromium', 'many-keys', 'stream', 'pool', 'cli', 'chromium-pool'];
    expect(Object.keys(timings)).toEqual([...builds, ...interfaces]);
    for (const { sign, verify } of [...Object.values(timings), ...Object.values(classical)]) {
      expect(Math.min(sign.e, verify.e)).toBeGreaterThan(0);
    }
    const further = {
      'wasm-simd': [
        'signPresigned',
        'signAndRefill',
        'verifyDer',
        'verifyPem',
        'verifyJwk',
        'verifyBatchBytes',
      ],
      pool: ['signInFlight', 'verifyInFlight', 'verifyBatchBytes'],
    };
    for (const [subject, calls] of Object.entries(further)) {
      for (const call of calls) expect(timings[subject][call].e, call).toBeGreaterThan(0);
    }
    // The wasm has kept its functions' names.
    expect(Object.keys(profiles.sign)).toEqual(expect.arrayContaining(['hash', 'transform']));
    expect(starts.map(({ host }) => host)).toEqual(['node', 'chromium']);
    expect(bundleBytes).toBeGreaterThan(5000);
    expect(notes.join()).toMatch(/firefox was left out/);
  });
});
