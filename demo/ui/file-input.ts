import { BadInput } from './failure.ts';

/** A file that misses its drop zone would otherwise replace the page, and the key with it. */
export function ignoreStrayDrops(): void {
  addEventListener('dragover', (event) => {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = 'none';
  });
}

export interface Taker {
  /** Gets at least one file. */
  take(files: File[]): void;
  refuse(error: BadInput): void;
}

export function onPick(input: HTMLInputElement, { take }: Taker): void {
  input.addEventListener('change', () => {
    const files = [...(input.files ?? [])];
    // Emptied, so that picking the same file again is a change too.
    input.value = '';
    if (files.length > 0) take(files);
  });
}

/** Of zones within each other, the innermost gets the drop. */
export function onDrop(zone: HTMLElement, { take, refuse }: Taker): void {
  zone.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    zone.classList.toggle('dropping', !event.defaultPrevented);
    event.preventDefault();
  });
  zone.addEventListener('dragleave', () => zone.classList.remove('dropping'));
  zone.addEventListener('drop', (event) => {
    zone.classList.remove('dropping');
    if (event.defaultPrevented || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    const { files, items } = event.dataTransfer;
    const folder = Array.from(items, (item) => item.webkitGetAsEntry()).find(
      (entry) => entry?.isDirectory,
    );
    if (folder) refuse(new BadInput(`${folder.name}: that is a folder. Drop a file from it.`));
    else take([...files]);
  });
}
