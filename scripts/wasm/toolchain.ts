// Finds Emscripten at the pinned version, and installs it from conda-forge if there is none.
import { execFileSync, spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const VERSION = '4.0.9';
const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
const prefix = join(cache, 'lattice-signatures', `emscripten-${VERSION}`);

function hasPinnedEmcc(env: NodeJS.ProcessEnv): boolean {
  const { stdout } = spawnSync('emcc', ['-dumpversion'], { env, encoding: 'utf8' });
  return stdout?.trim().split('-')[0] === VERSION; // conda-forge's says 4.0.9-git
}

const cached = { ...process.env, PATH: `${join(prefix, 'bin')}${delimiter}${process.env.PATH}` };

/** An environment in which `emcc` is the pinned one, if this machine has it. */
export const findEmscripten = () => [cached, process.env].find(hasPinnedEmcc);

export function emscriptenEnvironment(): NodeJS.ProcessEnv {
  const found = findEmscripten();
  if (found) return found;

  const installer = ['micromamba', 'mamba', 'conda'].find(
    (name) => spawnSync(name, ['--version']).status === 0,
  );
  if (!installer) {
    throw new Error(
      `Building the wasm needs Emscripten ${VERSION}. Activate an emsdk of that version, or ` +
        'install micromamba and run this again.',
    );
  }
  console.log(`Installing Emscripten ${VERSION} in ${prefix}`);
  const create = ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', `emscripten=${VERSION}`];
  execFileSync(installer, create, { stdio: 'inherit' });
  return cached;
}
