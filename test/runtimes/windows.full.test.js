// Node for Windows, under Wine.
import { hash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { npm, workshop } from '../package/install.js';
import { condition, describeNeeding, projectRoot, tool } from '../support/needs.js';
import { run } from '../support/process.js';
import { useProject } from './project.js';

const tools = ['wine', 'wineserver', 'setarch', 'clang', 'lld-link'].map((name) => tool(name));
const [wine, wineserver, setarch, clang, linker] = tools;
const NODE = process.env.LATTICE_NODE_WINDOWS;
const node = condition(NODE, 'Node for Windows (name its node.exe in LATTICE_NODE_WINDOWS)');

const CLI_TESTS = ['cli', 'hosts', 'windows'].map((name) => `test/cli/${name}.test.js`);

/** With random addresses, one process in thousands has its heap where Wine maps a page, and dies. */
const runWine = (args, options) =>
  run(setarch.path, ['--addr-no-randomize', wine.path, ...args], options);

function hashesOfDist(root) {
  const entries = readdirSync(join(root, 'dist'), { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((entry) => entry.isFile())
    .map((file) => join(file.parentPath, file.name));
  return Object.fromEntries(
    paths.map((path) => [relative(root, path), hash('sha256', readFileSync(path))]),
  );
}

describeNeeding([...tools, node], 'Windows, under Wine', () => {
  const project = useProject();
  let shop;
  let env;

  /** Node cannot use the descriptors that Wine inherits, so cmd opens others. */
  async function runNode(args, cwd) {
    const command = [`Z:${NODE.replaceAll('/', '\\')}`, ...args, '<NUL', '>out.txt', '2>&1'];
    const output = () => readFileSync(join(cwd, 'out.txt'), 'utf8');
    await runWine(['cmd', '/c', ...command], { cwd, env }).catch((cause) => {
      throw new Error(output(), { cause });
    });
    return output();
  }

  /** Programs in Go and Rust, such as the build's, draw random bytes from a DLL that Wine 8 lacks. */
  async function addRandomDll() {
    const [source, object] = ['empty.c', 'empty.obj'].map((name) => join(shop.root, name));
    writeFileSync(source, '');
    await run(clang.path, ['--target=x86_64-windows', '-c', source, '-o', object]);
    const dll = join(env.WINEPREFIX, 'drive_c/windows/system32/bcryptprimitives.dll');
    const forward = '/export:ProcessPrng=advapi32.SystemFunction036';
    await run(linker.path, ['/dll', '/noentry', forward, `/out:${dll}`, object]);
  }

  beforeAll(async () => {
    shop = workshop();
    env = {
      ...process.env,
      LC_ALL: 'C.UTF-8',
      NO_COLOR: '1',
      WINEPREFIX: join(shop.root, 'wine'),
      WINEDEBUG: '-all',
      // Or else Wine offers to download .NET and a browser, and writes menus to the home folder.
      WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
    };
    await runWine(['winecfg', '-v', 'win10'], { env });
  });

  afterAll(async () => {
    // It fails if Wine has already ended.
    await run(wineserver.path, ['--kill'], { env }).catch(() => {});
    shop.remove();
  });

  it('signs with the installed tarball, and in a pool', async () => {
    project.check(JSON.parse(await runNode(['server.js'], project.cwd)), 'package');
  });

  it("builds the same dist, and passes the command's main tests", {
    timeout: 600_000,
  }, async () => {
    const clone = join(shop.root, 'José Pérez');
    renameSync(shop.source, clone);
    for (const name of ['vitest.config.ts', 'test/cli', 'test/key-files', 'test/support']) {
      cpSync(join(projectRoot, name), join(clone, name), { recursive: true });
    }
    await Promise.all([
      npm(['ci', '--os=win32', '--cpu=x64', '--ignore-scripts'], clone),
      addRandomDll(),
    ]);
    const reporters = ['--reporter=dot', '--reporter=json', '--outputFile', 'results.json'];
    await runNode(['node_modules/vitest/vitest.mjs', 'run', ...reporters, ...CLI_TESTS], clone);

    const { testResults } = JSON.parse(readFileSync(join(clone, 'results.json')));
    expect(testResults).toHaveLength(CLI_TESTS.length);
    const { assertionResults } = testResults.find(({ name }) => name.endsWith('windows.test.js'));
    expect(new Set(assertionResults.map(({ status }) => status))).toEqual(new Set(['passed']));

    // Ours may also hold what older builds left.
    expect(hashesOfDist(projectRoot)).toMatchObject(hashesOfDist(clone));
  });
});
