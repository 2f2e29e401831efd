// The command that verifies the playground's downloads.
import { type AnyScheme, paperSets } from '../catalog.ts';

/** As a POSIX shell needs it, and so that it cannot be taken for an option. */
function fileArgument(name: string): string {
  const path = name.startsWith('-') ? `./${name}` : name;
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

export function verifyCommand(scheme: AnyScheme, keyName: string, messageName: string): string {
  const paper = paperSets.includes(scheme) ? ' --paper' : '';
  return `lattice-sign verify${paper} --key ${keyName} ${fileArgument(messageName)}`;
}
