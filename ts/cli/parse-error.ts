// Commander's errors quote arguments as they came, and one may be a key or a passphrase.
import type { CommanderError } from 'commander';
import { type Failure, usageError } from './failure.ts';
import { shownText } from './shown.ts';

/** An unknown option's value is left out, as in --pw=SECRET and -pSECRET. */
const withoutValue = (arg: string) => arg.replace(/^(--[^=]*|-[^-]).*/s, '$1');

export function toUsageError({ code, message }: CommanderError, args: string[]): Failure {
  if (code === 'commander.help') return usageError('Name a command. Add --help for the list.');
  const values = args.map((arg) => arg.slice(arg.indexOf('=') + 1));
  const safe = (arg: string) =>
    shownText(code === 'commander.unknownOption' ? withoutValue(arg) : arg);
  // The longest first, because a shorter argument may be a part of it.
  const text = [...args, ...values]
    .sort((a, b) => b.length - a.length)
    .reduce((text, arg) => text.replaceAll(`'${arg}'`, () => `'${safe(arg)}'`), message)
    .replace(/^error: /, '')
    // It is not shown all of a long list.
    .replace(/ but got \d+\.$/, '')
    .replace(/\n\((Did you mean .*)\)$/, '. $1');
  return usageError(`${text}${/[.?]$/.test(text) ? '' : '.'} Add --help for the usage.`);
}
