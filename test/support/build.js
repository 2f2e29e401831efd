import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

function build() {
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts'], {
    cwd: fileURLToPath(new URL('../..', import.meta.url)),
    stdio: 'inherit',
  });
}

// Tests import the package by its name, so they see what users get: the built dist.
export function setup(project) {
  build();
  project.onTestsRerun(build);
}
