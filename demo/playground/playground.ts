// The signer's side: whatever is typed or dropped is signed at once, and sent to the verifier.
import { choices } from '../session.ts';
import { Channel } from '../ui/channel.ts';
import { byId, write } from '../ui/dom.ts';
import { BadInput, readingFiles } from '../ui/failure.ts';
import { onDrop, onPick, type Taker } from '../ui/file-input.ts';
import { formatFile } from '../ui/format.ts';
import { Job } from '../ui/job.ts';
import { startDownloads } from './downloads.ts';
import { type Signed, Verifier } from './verifier.ts';

export function startPlayground(): void {
  const playground = byId('playground');
  const text = byId<HTMLTextAreaElement>('message');
  const job = new Job(byId('playground-job'));
  const dropJob = new Job(byId('drop-job'));
  const verifier = new Verifier(job);
  const signatures = new Channel<Signed | undefined>();
  let file: File | undefined;

  function sign(): void {
    playground.dataset.message = file ? 'file' : 'text';
    if (file) write('file-name', formatFile(file));
    dropJob.reset();
    signatures.send(undefined);
    const session = choices.latest;
    if (session?.status !== 'ready') {
      job.reset();
      verifier.clear(
        session?.status === 'missing'
          ? 'There is no key pair. Press “New key”, or choose another set.'
          : `Waiting for the ${session?.scheme.name} key pair.`,
      );
      return;
    }
    const message = file ?? text.value;
    job.run(
      'Signing',
      async (task) => {
        verifier.expect(message);
        const signing = session.thread.call(task, (api) => api.sign(message, task));
        const signed = { session, message, signature: await readingFiles([message], signing) };
        signatures.send(signed);
        verifier.receive(signed);
      },
      () => verifier.clear('Nothing was signed.'),
    );
  }

  const taker: Taker = {
    take(files) {
      if (files.length > 1) return taker.refuse(new BadInput('Drop one file at a time to sign.'));
      [file] = files;
      sign();
    },
    refuse: (error) => dropJob.refuse(error),
  };
  onPick(byId('file'), taker);
  onDrop(playground, taker);
  choices.listen(sign);
  text.addEventListener('input', sign);
  byId('use-text').addEventListener('click', () => {
    file = undefined;
    sign();
    text.focus();
  });
  startDownloads(signatures);
}
