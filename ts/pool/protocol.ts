// The messages between the pool and its workers.
import type { ErrorCode } from '../runtime/errors.ts';

/** A call that has no `id` is not answered. */
export interface Request {
  id?: number;
  name: string;
  args: unknown[];
}

/** Errors lose their class and code between threads, so they travel as values. */
export type Reply =
  | { id: number; value: unknown }
  | { id: number; code: ErrorCode; message: string }
  | { progress: number };

/** What Node's threads and Web Workers have in common, on either side. */
export interface Port<Message> {
  postMessage(message: Message, transfer: ArrayBuffer[]): void;
}
