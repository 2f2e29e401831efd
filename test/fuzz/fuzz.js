// Runs the targets of this folder under libFuzzer, with ASan, UBSan and the C's own assertions.
import { execFile, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../../scripts/modules.ts';
import { buildNative, missingFor, SANITIZE } from '../../scripts/native.ts';
import { moduleOf } from '../constant-time/shipped.js';
import { tool } from '../support/needs.js';

const linksFuzzer = (path) =>
  spawnSync(path, ['-fsanitize=fuzzer,address', '-xc', '-', '-o', '/dev/null'], {
    input: 'int LLVMFuzzerTestOneInput(void) { return 0; }',
  }).status === 0;

export const clang = tool('clang', { accept: linksFuzzer, label: 'clang with libFuzzer' });
export const vectorBackend = missingFor('avx2') ? 'scalar' : 'avx2';

// Tracing comparisons would slow the transforms tenfold, and no decoder has a magic number to find.
const FLAGS = [...SANITIZE, '-fsanitize=fuzzer', '-fno-sanitize-coverage=trace-cmp,stack-depth'];

/**
 * Rejects with libFuzzer's report on a finding, and keeps the input in build/fuzz. `limit` is the
 * flag that ends the run.
 */
export async function fuzz({ target, set, backend, limit, seed = 0 }) {
  const module = moduleOf(set);
  const { path } = await buildNative(module, backend, {
    flags: FLAGS,
    main: [`test/fuzz/${target}.c`],
    compiler: clang.path,
  });
  const findings = join(root, 'build/fuzz');
  mkdirSync(findings, { recursive: true });
  const corpus = mkdtempSync(join(tmpdir(), 'lattice-fuzz-'));
  const args = [
    ...[limit, `-seed=${seed}`, `-max_len=${1 << 23}`, '-print_final_stats=1', '-reload=0'],
    ...['-cross_over=0', `-artifact_prefix=${findings}/${target}-${set}-`, corpus],
  ];
  const env = { ...process.env, LATTICE_SET: module.sets.indexOf(set), LATTICE_CORPUS: corpus };
  try {
    const { stderr } = await promisify(execFile)(path, args, { env, maxBuffer: Infinity });
    const number = (pattern) => Number(stderr.match(pattern)[1]);
    return {
      runs: number(/number_of_executed_units: (\d+)/),
      decoded: number(/stat::decoded: (\d+)/),
      seedEdges: number(/INITED cov: (\d+)/),
      edges: number(/DONE +cov: (\d+)/),
    };
  } finally {
    rmSync(corpus, { recursive: true });
  }
}
