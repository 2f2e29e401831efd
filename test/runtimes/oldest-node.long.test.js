import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { describeNeeding, tool } from '../support/needs.js';
import { run } from '../support/process.js';
import { useProject } from './project.js';

const oldest = />=(\d+\.\d+\.)/.exec(manifest.engines.node)[1];
const node = tool('node22', {
  commands: ['node22', 'node'],
  accept: (path) => `${spawnSync(path, ['--version']).stdout}`.startsWith(`v${oldest}`),
  label: `Node ${oldest}x`,
});

describeNeeding([node], 'the oldest Node after 20 that `engines` admits', () => {
  const project = useProject();

  it('signs, in a pool too, and can require the package', async () => {
    const { cwd } = project;
    project.check(JSON.parse(await run(node.path, ['server.js'], { cwd })), 'package');
    const required = "require('lattice-signatures').mlDsa65.name";
    expect(await run(node.path, ['--print', required], { cwd })).toBe('ML-DSA-65\n');
  });
});
