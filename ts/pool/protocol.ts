// The messages between the pool and its workers. Bytes go as an ArrayBuffer: in a typed array,
// Deno's worker_threads visits every element.
import type { ErrorCode } from '../runtime/errors.ts';

/** Names a method of service.ts. A request that has no `id` gets no reply. */
export interface Request {
  id?: number;
  name: string;
  args: unknown[];
}

/** Errors lose their class and code between threads, so they travel as values. */
export interface Failure {
  code: ErrorCode;
  message: string;
}

export type Reply =
  { id: number; value: unknown } | ({ id: number } & Failure) | { progress: number };

/** What Node's threads and Web Workers have in common, on either side. */
export interface Port<Message> {
  postMessage(message: Message, transfer: ArrayBuffer[]): void;
}

export type Operation = 'verify' | 'sign' | 'signDeterministically';

/** A string travels as it is. Bytes travel in the task's buffer, and their field is their length. */
export type Field = string | number;

/** The items of a task that have the same operation and key. */
export interface PackedGroup {
  operation: Operation;
  /** The id of a key that the worker holds, or else that of a raw key's set. */
  id: number | string;
  /** Where the group's bytes begin in the buffer. */
  start: number;
  /** The raw key if there is one, and then each item's signature, message and context. */
  fields: Field[];
}

/** For a group: a verdict or a signature for each item, or the reason why there are none. */
export type Outcome = (boolean | ArrayBuffer)[] | Failure;
