// lattice-sign as a runner. Each call is a whole process, on a sparse file: no disk is timed.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/modules.ts';
import { MESSAGE_BYTES } from '../record.ts';
import { looped } from '../rounds.ts';
import type { Runner } from './workers.ts';

export async function openCli(set: string, scratch: string): Promise<Runner> {
  const cwd = mkdtempSync(join(scratch, 'cli-'));
  const cli = (...args: string[]) =>
    execFileSync(process.execPath, [join(root, 'dist/cli.js'), ...args], { cwd, stdio: 'pipe' });
  const firstKey = await looped(() => cli('keygen', '--scheme', set, '--out', 'key.pem'))(1);
  cli('pubkey', 'key.pem', '--out', 'key.pub');
  return {
    calls: ['sign', 'verify'],
    firstKey,
    time(operation, count) {
      const [call, bytes = `${MESSAGE_BYTES}`] = operation.split('@');
      const sign = () => cli('sign', '--key', 'key.pem', bytes);
      writeFileSync(join(cwd, bytes), '');
      truncateSync(join(cwd, bytes), Number(bytes));
      if (call === 'sign') return looped(sign)(count);
      if (!existsSync(join(cwd, `${bytes}.sig`))) sign();
      return looped(() => cli('verify', '--key', 'key.pub', bytes))(count);
    },
    end: async () => rmSync(cwd, { recursive: true }),
  };
}
