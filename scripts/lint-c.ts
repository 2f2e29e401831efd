// npm run lint:c: clang-format on all C, tests too, and clang-tidy on each scheme.
import { execFileSync } from 'node:child_process';
import { commonFlags, modules, root } from './modules.ts';

const run = (tool: string, args: string[]) =>
  execFileSync(tool, args, { cwd: root, stdio: 'inherit' });

const files = execFileSync('git', ['ls-files', '*.c', '*.h'], { cwd: root, encoding: 'utf8' });
run('clang-format', ['--dry-run', '--Werror', ...files.trim().split('\n')]);

for (const module of modules.filter(
  (module) => module === modules.find(({ source }) => source === module.source),
)) {
  const flags = [...commonFlags(module), '-DLATTICE_SCALAR', '-DLATTICE_DEBUG', '-Wall', '-Wextra'];
  run('clang-tidy', ['--quiet', `wasm-src/${module.source}`, '--', ...flags]);
}
