// The messages between the pool and its workers. Bulk bytes go as an ArrayBuffer: in a typed array,
// Deno's worker_threads visits every element.
import type { KeyParcel, SetParcel } from '../engine/transfer.ts';
import type { ErrorCode } from '../runtime/errors.ts';
import type { Packed } from './packing.ts';

/** A call that has no `id` is not answered. */
export interface Request {
  id?: number;
  name: string;
  args: unknown[];
  supplies?: Supplies;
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

/** What a worker lacks for a call. */
export interface Supplies {
  sets: [set: string, parcel: SetParcel][];
  keys: [id: number, set: string, parcel: KeyParcel][];
}

export type Operation = 'verify' | 'sign' | 'signDeterministically';

/**
 * A run of items, under a key's id or else the name of a set. An item's parts are its signature, if
 * it has one, message and context. Under a set its raw key comes first, empty if it is as before.
 */
export type Segment = [operation: Operation, key: number | string, count: number];

export type Outcome = boolean[] | Packed | Failure;
