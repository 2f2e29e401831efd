// Finds CBMC at the pinned version, and unpacks Debian's build into the cache if there is none.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';

const VERSION = '6.6.0';
const RELEASE = 'trixie';
/** With its own libraries and loader, it also runs on older releases. */
const PACKAGES = [`cbmc=${VERSION}-*`, 'minisat', 'libc6', 'libgcc-s1', 'libstdc++6', 'zlib1g'];
const KEYRING = '/usr/share/keyrings/debian-archive-keyring.gpg';

const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'lattice-signatures');
const prefix = join(cache, `cbmc-${VERSION}`);

export type Tool = 'cbmc' | 'goto-cc' | 'goto-instrument';

/** The words that start one of CBMC's programs. */
export function commandOf(tool: Tool): string[] {
  if (!existsSync(prefix)) return [tool];
  const lib = join(prefix, 'usr/lib');
  const native = join(lib, readdirSync(lib).find((name) => name.includes('-linux-')) ?? '');
  const loader = join(native, readdirSync(native).find((name) => name.startsWith('ld-')) ?? '');
  return [loader, '--library-path', `${native}:${lib}`, join(prefix, 'usr/bin', tool)];
}

const outputOf = (tool: string, ...args: string[]) =>
  spawnSync(tool, args, { encoding: 'utf8' }).stdout ?? '';

/** Leaves the machine's own packages, and apt's lists of them, as they are. */
async function unpackFrom(mirror: string): Promise<void> {
  mkdirSync(cache, { recursive: true });
  const cwd = mkdtempSync(`${prefix}-`);
  try {
    const sources = join(cwd, 'sources.list');
    await writeFile(sources, `deb [signed-by=${KEYRING}] ${mirror} ${RELEASE} main\n`);
    mkdirSync(join(cwd, 'lists'));
    const options = [
      ...[`Dir::Etc::SourceList=${sources}`, 'Dir::Etc::SourceParts=-', `Dir::Cache=${cwd}`],
      ...[`Dir::State::Lists=${cwd}/lists`, 'Dir::State::Status=/dev/null'],
    ].flatMap((option) => ['-o', option]);
    execFileSync('apt-get', [...options, 'update', '--error-on=any'], { cwd, stdio: 'pipe' });
    execFileSync('apt-get', [...options, 'download', ...PACKAGES], { cwd, stdio: 'pipe' });
    for (const file of readdirSync(cwd).filter((name) => name.endsWith('.deb'))) {
      execFileSync('dpkg-deb', ['--extract', file, 'unpacked'], { cwd });
    }
    renameSync(join(cwd, 'unpacked'), prefix);
  } finally {
    await rm(cwd, { recursive: true });
  }
}

export async function installTools(): Promise<void> {
  if (!outputOf('gcc', '--version')) throw new Error('The proofs need gcc. Install it first.');
  if (existsSync(prefix) || outputOf('cbmc', '--version').startsWith(`${VERSION} `)) return;

  const mirror = outputOf('apt-get', 'indextargets', '--no-release-info', '--format', '$(REPO_URI)')
    .split('\n')
    .find((uri) => /\/debian(\.list)?\/?$/.test(uri));
  if (!mirror || !existsSync(KEYRING)) {
    throw new Error(
      `The proofs need CBMC ${VERSION}, which this command can install only on Debian 12 or ` +
        'later. Put that version of cbmc, goto-cc and goto-instrument on PATH, and run this again.',
    );
  }
  console.log(`Installing CBMC ${VERSION} in ${prefix}`);
  await unpackFrom(mirror);
}
