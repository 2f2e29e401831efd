import { pathToFileURL } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { describeNeeding, tool } from '../support/needs.js';
import { inNode, run } from '../support/process.js';
import { workshop } from './install.js';

const git = tool('git');

describeNeeding([git], 'an install from a git URL', () => {
  it('builds itself and signs', { timeout: 600_000 }, async () => {
    const shop = workshop();
    onTestFinished(shop.remove);
    // Without the variables that a git hook sets, which would point at the project's repository.
    const env = { PATH: process.env.PATH };
    const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
    for (const command of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Sources']]) {
      await run(git.path, command, { cwd: shop.source, env });
    }
    const cwd = await shop.install(`git+${pathToFileURL(shop.source)}`);
    const outcome = await inNode(
      async () => {
        const { bg912 } = await load('lattice-signatures');
        const sources = new Set();
        const onProgress = ({ source }) => source && sources.add(source);
        const { privateKey, publicKey } = await bg912.generateKeyPair({ onProgress });
        return [publicKey.verify(privateKey.sign('hello'), 'hello'), ...sources];
      },
      undefined,
      { cwd },
    );
    expect(outcome).toEqual([true, 'package']);
  });
});
