// Errors, in a visitor's words.

/** The input is at fault, so trying again would not help. Only its name survives a worker's edge. */
export class BadInput extends Error {
  override readonly name = 'BadInput';
}

/** How Chromium, Firefox and Safari word an `import()` that found no file. */
const NOT_DOWNLOADED = /dynamically imported module|Importing a module script failed/;

export function explain(error: unknown): { words: string; final: boolean } {
  const { name, message } = error instanceof Error ? error : new Error(`${error}`);
  const words = NOT_DOWNLOADED.test(message)
    ? 'A script that this needs could not be downloaded. Check your connection.'
    : message;
  return { words, final: name === 'BadInput' };
}

export const changedOnDisk = ({ name }: File) =>
  new BadInput(`${name} changed on disk, or is gone: choose it again.`);

/** Browsers refuse to read a file that has changed since it was chosen, and call it a network error. */
export async function readingFiles<Result>(sources: unknown[], work: Promise<Result>) {
  try {
    return await work;
  } catch (error) {
    for (const file of sources.filter((source) => source instanceof File)) {
      await file
        .slice(0, 1)
        .arrayBuffer()
        .catch(() => Promise.reject(changedOnDisk(file)));
    }
    throw error;
  }
}
