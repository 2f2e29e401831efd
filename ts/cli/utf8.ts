// Node reads every byte that is not UTF-8 as U+FFFD, so that different names, contexts and
// passphrases would become the same. A true U+FFFD cannot be told from those.
import { usageError } from './failure.ts';
import { shown } from './shown.ts';

export function checkUtf8(text: string, what: string, mend: string): void {
  if (text.includes('\ufffd')) throw usageError(`${what} is not UTF-8, or holds U+FFFD. ${mend}.`);
}

export function checkName(path: string): void {
  if (!path.includes('\ufffd')) return; // which spares `shown` a look at the disk
  checkUtf8(path, `The name ${shown(path)}`, "Use another name, or redirect the file and give '-'");
}
