// lattice-sign, and the commands that it is compared with. Each call is a whole process.
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/modules.ts';
import { LARGE_FILES, MESSAGE_BYTES, type Operation, SMALL_FILES } from '../record.ts';
import { looped } from '../rounds.ts';
import type { Runner } from './workers.ts';

export const OPENSSL = process.env.LATTICE_OPENSSL ?? 'openssl';

/** For each operation, what gets its files ready, untimed, and gives the command to time. */
type Commands = { [O in Operation]?: () => string[] };

/** Runners that share one folder, with a key pair of `set` and signed files. */
export function openCommands(set: string, scratch: string) {
  const cwd = mkdtempSync(join(scratch, 'files-'));
  const run = ([command, ...args]: string[]) =>
    execFileSync(command, args, { cwd, stdio: 'pipe', maxBuffer: Infinity });
  const cli = [process.execPath, join(root, 'dist/cli.js')];
  const sign = (files: string[]) => [...cli, 'sign', '--key', 'key.pem', ...files];
  const verify = (files: string[]) => [...cli, 'verify', '--key', 'key.pub', ...files];
  const signaturesOf = (files: string[]) => files.map((file) => `${file}.sig`);

  /** Gives the files' names, and makes and signs them the first time. */
  function signedFiles(prefix: string, { count, bytes }: typeof SMALL_FILES) {
    const files = Array.from({ length: count }, (_, i) => `${prefix}${i}`);
    let made = false;
    return () => {
      if (made) return files;
      for (const file of files) {
        // Past its start a file is sparse, so that no disk is timed.
        writeFileSync(join(cwd, file), randomBytes(Math.min(bytes, SMALL_FILES.bytes)));
        truncateSync(join(cwd, file), bytes);
      }
      run(sign(files));
      made = true;
      return files;
    };
  }
  const one = signedFiles('one', { count: 1, bytes: MESSAGE_BYTES });
  const small = signedFiles('s', SMALL_FILES);
  const large = signedFiles('large', LARGE_FILES);

  const runnerOf = (commands: Commands): Runner => ({
    calls: Object.keys(commands) as Operation[],
    async time(operation, count) {
      let milliseconds = 0;
      for (let i = 0; i < count; i++) {
        const command = (commands[operation] as () => string[])();
        milliseconds += (await looped(() => run(command))(1)).milliseconds;
      }
      return { milliseconds };
    },
    end: async () => rmSync(cwd, { recursive: true, force: true }),
  });

  run([...cli, 'keygen', '--scheme', set, '--out', 'key.pem']);
  run([...cli, 'pubkey', 'key.pem', '--out', 'key.pub']);
  return {
    cli: runnerOf({
      verify: () => verify(one()),
      signFiles() {
        for (const file of signaturesOf(small())) rmSync(join(cwd, file));
        return sign(small());
      },
      verifyFiles: () => verify(small()),
      verifyLargeFiles: () => verify(large()),
    }),
    'node-start': runnerOf({ verify: () => [process.execPath, '-e', '0'] }),
    sha256sum: runnerOf({ verifyFiles: () => ['sha256sum', ...small(), ...signaturesOf(small())] }),
    openssl: runnerOf({
      verifyLargeFiles: () => [OPENSSL, 'dgst', '-shake256', '-xoflen', '64', ...large()],
    }),
  };
}
