// That the Rust program runs every crate. It is built unoptimised, which is quicker, so no time is judged.
import { spawnSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { catalog } from '../../bench/catalog.ts';
import { cratesWith, openCrate } from '../../bench/runners/crates.ts';
import { describeNeeding, projectRoot, tool } from '../support/needs.js';
import { run } from '../support/process.js';

const cargo = tool('cargo');

describeNeeding([cargo], 'the native peers', () => {
  const target = resolve(process.env.CARGO_TARGET_DIR ?? join(projectRoot, 'build/cargo'));
  const program = join(target, 'debug/native-peers');
  const cwd = join(projectRoot, 'bench/native-peers');
  beforeAll(() => run(cargo.path, ['build', '--locked', '--target-dir', target], { cwd }), 900_000);

  const pairs = catalog.flatMap(({ set }) => cratesWith(set).map((name) => [name, set]));

  it.each(pairs)('%s makes keys, signs and verifies in %s', async (name, set) => {
    const runner = await openCrate(program, name, set, 2);
    try {
      for (const operation of runner.calls) {
        expect((await runner.time(operation, 2)).milliseconds, operation).toBeGreaterThan(0);
      }
    } finally {
      await runner.end();
    }
  });

  it.each([[[]], [['fn-dsa', 'ML-DSA-44', '1']], [['fn-dsa', 'Falcon-512', '0']]])(
    'refuses %j',
    (args) => {
      const { status, stderr } = spawnSync(program, args, { encoding: 'utf8' });
      expect(status).toBe(2);
      expect(stderr).toMatch(/Usage/);
    },
  );
});
