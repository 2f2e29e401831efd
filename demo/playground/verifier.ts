// The verifier's side: a copy of the message and of the signature, both open to tampering.
import type { Session } from '../session.ts';
import { byId, write } from '../ui/dom.ts';
import { changedOnDisk, readingFiles } from '../ui/failure.ts';
import { formatBytes, formatCount, formatFile } from '../ui/format.ts';
import type { Job } from '../ui/job.ts';
import { Verdict } from '../ui/verdict.ts';
import { ByteMap } from './byte-map.ts';
import { changeByte, changeCharacter, flipBits, randomBelow } from './tamper.ts';

export interface Signed {
  session: Session;
  message: string | File;
  signature: Uint8Array<ArrayBuffer>;
}

export class Verifier {
  readonly #job: Job;
  readonly #verdict = new Verdict(byId('verdict'));
  readonly #byteMap = new ByteMap(byId('byte-map'), (byte) => this.#flip(8 * byte));
  readonly #text = byId<HTMLTextAreaElement>('received');
  readonly #undo = byId<HTMLButtonElement>('undo');
  readonly #controls = byId<HTMLFieldSetElement>('tampering');
  /** What the signer sent. */
  #sent: Signed | undefined;
  /** What became of it on the way. */
  #message: string | Blob = '';
  #messageNote = '';
  readonly #flipped = new Set<number>();

  constructor(job: Job) {
    this.#job = job;
    this.#text.addEventListener('input', () =>
      this.#alter(this.#text.value, 'The text was edited.'),
    );
    byId('change').addEventListener('click', () => this.#changeMessage());
    byId('flip').addEventListener('click', () =>
      this.#flip(randomBelow(8 * (this.#sent?.signature.length ?? 0))),
    );
    this.#undo.addEventListener('click', () => {
      // This button is about to go.
      byId('change').focus({ preventScroll: true });
      if (this.#sent) this.receive(this.#sent);
    });
  }

  /** A new signature is on its way. For text it comes too soon for the old one to be worth wiping. */
  expect(message: Signed['message']): void {
    if (typeof message !== 'string') this.clear('The file is being signed.');
    this.#sent = undefined;
    this.#verdict.wait();
  }

  /** There is no signature, for this reason. */
  clear(reason: string): void {
    this.#sent = undefined;
    this.#undo.hidden = true;
    this.#controls.disabled = true;
    this.#byteMap.show(new Uint8Array(), []);
    this.#text.value = '';
    write('byte-map-size', '');
    write('byte-map-scale', 'to scale');
    write('received-file', '');
    this.#verdict.show('none', reason);
  }

  receive(sent: Signed): void {
    this.#sent = sent;
    this.#flipped.clear();
    this.#controls.disabled = false;
    const { message, signature } = sent;
    if (typeof message === 'string') this.#text.value = message;
    else write('received-file', formatFile(message));
    this.#showSignature(signature);
    this.#alter(message, '');
  }

  #showSignature(signature: Uint8Array): void {
    const marked = Array.from(this.#flipped, (bit) => bit >> 3);
    this.#byteMap.show(flipBits(signature, this.#flipped), marked);
    write('byte-map-size', formatBytes(signature.length));
    write('byte-map-scale', this.#byteMap.zoomedOut ? 'zoomed out' : 'to scale');
  }

  /** Shows `text`, scrolled to where its beginning `upTo` ends. */
  #reveal(text: string, upTo: string): void {
    const box = this.#text;
    box.value = upTo;
    const overflow = box.scrollHeight - box.clientHeight;
    box.value = text;
    box.scrollTop = overflow > 0 ? overflow + box.clientHeight / 4 : 0;
  }

  #flip(bit: number): void {
    if (!this.#sent) return;
    if (!this.#flipped.delete(bit)) this.#flipped.add(bit);
    this.#showSignature(this.#sent.signature);
    this.#verify();
  }

  async #changeMessage(): Promise<void> {
    const sent = this.#sent;
    if (!sent) return;
    if (typeof sent.message === 'string') {
      const { text, upToChange, note } = changeCharacter(sent.message);
      this.#reveal(text, upToChange);
      return this.#alter(text, note);
    }
    const file = sent.message;
    await this.#job.run('Reading the file', async () => {
      const { blob, at } = await readingFiles([file], changeByte(file));
      if (sent === this.#sent)
        this.#alter(blob, `Byte ${formatCount(at + 1)} of the file was changed.`);
    });
  }

  #alter(message: string | Blob, note: string): void {
    this.#message = message;
    this.#messageNote = message === this.#sent?.message ? '' : note;
    this.#verify();
  }

  #changes(): string {
    const { size } = this.#flipped;
    const bits = size === 1 ? 'One bit of the signature was' : `${size} bits of the signature were`;
    return `${this.#messageNote} ${size > 0 ? `${bits} flipped.` : ''}`.trim();
  }

  #verify(): void {
    if (!this.#sent) return;
    const { session, message: original } = this.#sent;
    const signature = flipBits(this.#sent.signature, this.#flipped);
    const changes = this.#changes();
    this.#undo.hidden = !changes;
    this.#job.run(
      'Verifying',
      async (task) => {
        this.#verdict.wait();
        const verifying = session.thread.call(task, (api) =>
          api.verify(signature, this.#message, task),
        );
        if (await readingFiles([original], verifying)) {
          return this.#verdict.show('valid', 'This key signed exactly this message.');
        }
        // Firefox reads a changed file without complaint.
        if (!changes && original instanceof File) throw changedOnDisk(original);
        this.#verdict.show('refused', changes);
      },
      () => this.#verdict.show('none', 'Verifying did not finish.'),
    );
  }
}
