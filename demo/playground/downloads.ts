import { isComposite } from '../catalog.ts';
import { chosenSet, KeyJob, onSet } from '../session.ts';
import type { Channel } from '../ui/channel.ts';
import { byId, element, write } from '../ui/dom.ts';
import { readingFiles } from '../ui/failure.ts';
import { Job } from '../ui/job.ts';
import type { KeyFileFormat } from '../worker/signer.ts';
import { verifyCommand } from './command.ts';
import { savedName } from './file-name.ts';
import type { Signed } from './verifier.ts';

const TEXT_NAME = 'message.txt';
/** The raw key, its container, its text and the download are all in memory at once. */
const MEMORY_PER_KEY_BYTE = 12;

function save(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: 'application/octet-stream' }));
  element('a', { href, download: name }).click();
  // Browsers give no word of when they have started to read it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function startDownloads(signatures: Channel<Signed | undefined>): void {
  const job = new KeyJob(byId('save-job'));
  const formats = byId<HTMLSelectElement>('key-format');
  const keyName = (type: string) => `${chosenSet().name}.${type}.${formats.value}`;
  let messageName = TEXT_NAME;

  for (const type of ['public', 'private'] as const) {
    byId(`save-${type}`).addEventListener('click', () =>
      job.withKey(`Saving the ${type} key`, async ({ scheme, thread }, task) => {
        const [name, format] = [keyName(type), formats.value as KeyFileFormat];
        // A private key is small, but a JWK holds the public key too.
        const bytes = type === 'public' || format === 'jwk' ? scheme.sizes.publicKey : 0;
        await task.take(`Writing out this ${scheme.name} key`, MEMORY_PER_KEY_BYTE * bytes);
        save(name, await thread.call(task, (api) => api.exportKey(`${type}Key`, format)));
      }),
    );
  }

  const showCommand = () =>
    write('command', verifyCommand(chosenSet(), keyName('public'), messageName));
  formats.addEventListener('change', showCommand);
  onSet((scheme) => {
    const jwk = byId<HTMLOptionElement>('jwk');
    jwk.disabled = isComposite(scheme);
    jwk.text = jwk.disabled ? 'No JWK yet' : 'JWK';
    if (jwk.disabled && jwk.selected) formats.value = 'pem';
    showCommand();
  });

  const signatureButton = byId<HTMLButtonElement>('save-signature');
  const messageButton = byId<HTMLButtonElement>('save-message');
  const messageJob = new Job(byId('save-message-job'));
  signatures.listen((signed) => {
    messageJob.reset();
    signatureButton.disabled = messageButton.disabled = !signed;
    if (!signed) return;
    const { message, signature } = signed;
    messageName = typeof message === 'string' ? TEXT_NAME : savedName(message.name);
    signatureButton.onclick = () => save(`${messageName}.sig`, signature);
    messageButton.onclick = () =>
      messageJob.run('Saving the message', async () => {
        // A browser drops the download of a file that has changed, and says nothing.
        await readingFiles([message], new Blob([message]).slice(0, 1).arrayBuffer());
        save(messageName, message);
      });
    showCommand();
  });
}
