// Verifies from three files, in a worker that has never seen the page's key.
import { proxy } from 'comlink';
import {
  allSets,
  keyPairMemory,
  setNamed,
  signatureSize,
  standingOf,
  variesInLength,
} from '../catalog.ts';
import { askForMemory } from '../ui/consent.ts';
import { byId, write } from '../ui/dom.ts';
import { onFile } from '../ui/file-input.ts';
import { formatBytes, formatFile } from '../ui/format.ts';
import { Job } from '../ui/job.ts';
import { Verdict } from '../ui/verdict.ts';
import type { Files } from '../worker/files.ts';
import { inNewThread } from '../worker/thread.ts';

/** The file, its text, its decoded bytes and the prepared key are all in memory at once. */
const MEMORY_PER_KEY_FILE_BYTE = 6;

/** So that a video picked by mistake is not read into memory. */
const MAX_KEY_FILE_BYTES = 2 * Math.max(...allSets.map(({ sizes }) => sizes.publicKey));

const mayExpand = (set: string) => askForMemory(`This ${set} key`, keyPairMemory(setNamed(set)));

function reasonFor(files: Files, set: string, valid: boolean): string {
  const scheme = setNamed(set);
  const { signature, message } = files;
  const most = scheme.sizes.signature;
  if (variesInLength(scheme) ? signature.size > most : signature.size !== most) {
    return `${set} signatures are ${signatureSize(scheme)} long, and ${signature.name} is ${formatBytes(signature.size)}.`;
  }
  if (!valid) return `${signature.name} is not this ${set} key’s signature of ${message.name}.`;
  const warning = standingOf(scheme).kind === 'study' ? ' That set is for study only.' : '';
  return `This ${set} key signed exactly ${message.name}.${warning}`;
}

export function startFiles(): void {
  const job = new Job(byId('files-job'));
  const verdict = new Verdict(byId('files-verdict'));
  const chosen: Partial<Files> = {};

  async function verify(files: Files): Promise<void> {
    verdict.show('none', 'The files have not been checked.');
    const { name, size } = files.key;
    await job.run('Verifying', async (task) => {
      if (size > MAX_KEY_FILE_BYTES) throw new Error(`${name} is larger than any key file.`);
      if (!(await askForMemory(`Reading ${name}`, MEMORY_PER_KEY_FILE_BYTE * size))) return;
      const { set, valid } = await inNewThread(task, (api) =>
        api.verifyFiles(files, proxy(mayExpand), task),
      );
      verdict.show(valid ? 'valid' : 'refused', reasonFor(files, set, valid));
    });
  }

  verdict.show('none', 'Waiting for all three files.');
  for (const part of ['key', 'signature', 'message'] as const) {
    const slot = byId(`${part}-slot`);
    onFile(byId(`${part}-file`), slot, (file) => {
      chosen[part] = file;
      slot.classList.add('filled');
      write(`${part}-chosen`, formatFile(file));
      const { key, signature, message } = chosen;
      if (key && signature && message) verify({ key, signature, message });
    });
  }
}
