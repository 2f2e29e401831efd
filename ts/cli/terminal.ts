// Node's `tty`, like the streams behind process.stdout and process.stderr, brings in all of its
// networking. That takes a tenth of a short command's time, so only a terminal pays for it.
import { fstatSync } from 'node:fs';

export const tty = () => process.getBuiltinModule('node:tty');

export const isTerminal = (fd: number) => fstatSync(fd).isCharacterDevice() && tty().isatty(fd);
