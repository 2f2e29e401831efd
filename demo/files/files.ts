// Verifies from three files, in a worker that has never seen the page's key.
import { proxy } from 'comlink';
import { allSets, keyPairMemory, setNamed } from '../catalog.ts';
import { byId, write } from '../ui/dom.ts';
import { BadInput, readingFiles } from '../ui/failure.ts';
import { onDrop, onPick, type Taker } from '../ui/file-input.ts';
import { formatFile } from '../ui/format.ts';
import { Job, type Work } from '../ui/job.ts';
import { Verdict } from '../ui/verdict.ts';
import type { Files } from '../worker/files.ts';
import { pause } from '../worker/task.ts';
import { inNewThread } from '../worker/thread.ts';
import { aboutCertificate, misplacement, whyRefused, whyValid } from './reasons.ts';
import { PARTS, type Part, type Sniffed, sniff, sortFiles } from './sorting.ts';

/** The file, its text, its decoded bytes and the prepared key are all in memory at once. */
const MEMORY_PER_KEY_FILE_BYTE = 6;

/** So that a video picked by mistake is not read into memory. */
const MAX_KEY_FILE_BYTES = 2 * Math.max(...allSets.map(({ sizes }) => sizes.publicKey));

/** Each check starts a worker, so it waits for a pause in the typing. */
const TYPING_MILLISECONDS = 300;

const UNCHECKED = 'The files have not been checked.';

async function verify(files: Files, context: string, task: Work) {
  const { name, size } = files.key;
  if (size > MAX_KEY_FILE_BYTES) throw new BadInput(`${name} is larger than any key file.`);
  await task.take(`Reading ${name}`, MEMORY_PER_KEY_FILE_BYTE * size);
  const beforeExpanding = (set: string) =>
    task.take(`This ${set} key`, keyPairMemory(setNamed(set)));
  return readingFiles(
    Object.values(files),
    inNewThread(task, (api) => api.verifyFiles(files, context, proxy(beforeExpanding), task)),
  );
}

export function startFiles(): void {
  const job = new Job(byId('files-job'));
  const verdict = new Verdict(byId('files-verdict'));
  const contextField = byId<HTMLInputElement>('context');
  const chosen: Partial<Record<Part, Sniffed>> = {};

  function check(delay = 0): void {
    job.reset();
    const { key, signature, message } = chosen;
    const misplaced = misplacement('key', key) || misplacement('signature', signature);
    if (misplaced || !key || !signature || !message) {
      const lacking = PARTS.filter((part) => !chosen[part]).map((part) => `the ${part}`);
      verdict.show(
        'none',
        misplaced || `Waiting for ${new Intl.ListFormat('en').format(lacking)}.`,
      );
      return;
    }
    const files = { key: key.file, signature: signature.file, message: message.file };
    const context = contextField.value;
    verdict.show('none', UNCHECKED);
    job.run('Verifying', async (task) => {
      await pause(delay);
      const answer = await verify(files, context, task);
      // Anything can be a message, so only a refusal casts doubt on that slot.
      const reasons = answer.valid
        ? [whyValid(files, answer, context)]
        : [whyRefused(files, answer, context), misplacement('message', message)];
      const words = [...reasons, aboutCertificate(answer)].filter(Boolean).join(' ');
      verdict.show(answer.valid ? 'valid' : 'refused', words);
    });
  }

  /** One file goes to the slot that it was given to, if any. Several are sorted. */
  async function place(files: File[], slot?: Part): Promise<void> {
    const all = await Promise.all(files.map((file) => readingFiles([file], sniff(file))));
    const sorted = slot && all.length === 1 ? { [slot]: all[0] } : sortFiles(all);
    for (const part of PARTS) {
      const sniffed = sorted[part];
      if (!sniffed) continue;
      chosen[part] = sniffed;
      byId(`${part}-slot`).classList.add('filled');
      write(`${part}-chosen`, formatFile(sniffed.file));
    }
    const spare = all.filter((sniffed) => !Object.values(sorted).includes(sniffed));
    const names = spare.map(({ file }) => file.name).join(', ');
    write('files-note', names && `Not used: ${names}.`);
    check();
  }

  const refuse = (error: unknown) => job.refuse(error);
  function takerFor(slot?: Part): Taker {
    function take(files: File[]): void {
      job.reset();
      verdict.show('none', UNCHECKED);
      place(files, slot).catch(refuse);
    }
    return { take, refuse };
  }
  for (const part of PARTS) {
    onPick(byId(`${part}-file`), takerFor(part));
    onDrop(byId(`${part}-slot`), takerFor(part));
  }
  onDrop(byId('files'), takerFor());
  contextField.addEventListener('input', () => check(TYPING_MILLISECONDS));
  check();
}
