import { mayBeKey, shown } from './shown.ts';

export const EXIT = { ok: 0, invalid: 1, error: 2 } as const;

/** An error of the command's own. `code` appears in the JSON output. */
export class Failure extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export const usageError = (message: string) => new Failure('USAGE', message);

/** The library's advice names its options and formats. */
const forShell = (message: string) =>
  String(message)
    .replace(/Leave out "(context|deterministic)"/, 'Leave out --$1')
    .replace(/Export it as 'der'.*/, 'Write it as PEM or DER.');

/** Any error as a Failure, with the file that it is about in front. */
export function toFailure(error: unknown, path?: string): Failure {
  if (error instanceof Failure) return error;
  const { code = 'ERROR', message = String(error) } = Object(error);
  // The system's message goes on to name a call and a path, which may be a temporary one.
  const reason = /^E[A-Z]+: ([^,]+),/.exec(message)?.[1] ?? forShell(message);
  if (path === undefined) return new Failure(String(code), reason);
  const mend = mayBeKey(path) ? ". Give a file's name, not its contents." : '';
  return new Failure(String(code), `${shown(path)}: ${reason}${mend}`);
}

export async function about<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw toFailure(error, path);
  }
}
