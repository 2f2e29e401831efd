// A signal with a listener waits for the event loop, so it cannot cut a synchronous write short.
import { setImmediate } from 'node:timers/promises';
import { IS_WINDOWS } from './windows.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGBREAK'] as const;
/** 0xC000013A, with which Ctrl-C ends any program on Windows. */
const STATUS_CONTROL_C_EXIT = 0xc000013a | 0;
let deferring = false;

function stopDeferring(): void {
  for (const signal of SIGNALS) process.off(signal, end);
  deferring = false;
}

function end(signal: NodeJS.Signals): void {
  stopDeferring();
  // There `kill` would give the status 1, which means an invalid signature.
  if (IS_WINDOWS) process.exit(STATUS_CONTROL_C_EXIT);
  process.kill(process.pid, signal);
}

export const areSignalsDeferred = () => deferring;

/** Stays in force from file to file, because a signal that comes just as listening stops is lost. */
export function deferSignals(): void {
  if (deferring) return;
  for (const signal of SIGNALS) process.on(signal, end);
  deferring = true;
}

/** Ends the command if a deferred signal has come. */
export async function hearSignals(): Promise<void> {
  if (!deferring) return;
  // Signals arrive when the event loop polls, which it is sure to do only between two turns.
  await setImmediate();
  await setImmediate();
}

/** Call it before the command ends or blocks, or else a signal would be lost or kept waiting. */
export async function resumeSignals(): Promise<void> {
  if (!deferring) return;
  await hearSignals();
  stopDeferring();
}
