// Refuses a command line that could be read in two ways, before commander picks one of them.
import { lstatSync } from 'node:fs';
import type { Option } from 'commander';
import { usageError } from './failure.ts';
import { NEW, wayToGive } from './passphrase.ts';
import { shownText } from './shown.ts';

const nameOf = (arg: string) => arg.split('=')[0];

/** Unlike existsSync, this sees a link to nowhere, as the shell's * does. */
function isInFolder(name: string): boolean {
  try {
    return Boolean(lstatSync(name, { throwIfNoEntry: false }));
  } catch {
    return false;
  }
}

function checkNotFile(arg: string, meaning: string): void {
  if (!isInFolder(arg)) return;
  const name = shownText(arg);
  throw usageError(
    `${name} is ambiguous: it is both ${meaning} and a file here. Write ./${name} for the file, and ./* for *, or rename the file.`,
  );
}

/** The arguments before `--`, which checkArguments lets be no option's value. */
export const optionsPart = (args: string[]): string[] =>
  args.includes('--') ? args.slice(0, args.indexOf('--')) : args;

/** Returns the places of the operands: the command's name and its files. */
export function checkArguments(args: string[], options: readonly Option[]): number[] {
  const find = (arg: string) => options.find(({ long, short }) => arg === long || arg === short);
  const operands: number[] = [];
  const seen = new Set<string>();
  const rest = args.entries();
  for (const [place, arg] of rest) {
    if (arg === '-' || !arg.startsWith('-')) {
      operands.push(place);
      continue;
    }
    checkNotFile(arg, 'an option');
    if (arg === '--') for (const [after] of rest) operands.push(after);
    const name = nameOf(arg);
    if (/^--(new-)?pass(phrase|word|in|out)?$/.test(name)) {
      const mend = wayToGive(name.startsWith('--new') ? NEW : undefined);
      throw usageError(`Other users can see arguments, so a passphrase is never one. ${mend}`);
    }
    if (find(name) && seen.has(name)) throw usageError(`${name} is given twice. Give it once.`);
    seen.add(name);
    if (!find(arg)?.required) continue;
    // Or else `keygen --out $UNSET --encrypt` would write a key in the clear.
    const [, value = '--'] = rest.next().value ?? [];
    if (value === '--' || find(nameOf(value))) {
      throw usageError(`${arg} has no value. Give one, as ${arg}=VALUE if it starts with a dash.`);
    }
  }
  if (operands.some((place) => args[place] === '-')) checkNotFile('-', 'standard input');
  return operands;
}
