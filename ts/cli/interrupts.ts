// A signal with a listener waits for the event loop, so it cannot cut a synchronous write short.
import { setImmediate } from 'node:timers/promises';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
let deferring = false;

function stopDeferring(): void {
  for (const signal of SIGNALS) process.off(signal, end);
  deferring = false;
}

function end(signal: NodeJS.Signals): void {
  stopDeferring();
  process.kill(process.pid, signal);
}

export const areSignalsDeferred = () => deferring;

/** Stays in force from file to file, because a signal that comes just as listening stops is lost. */
export function deferSignals(): void {
  if (deferring) return;
  for (const signal of SIGNALS) process.on(signal, end);
  deferring = true;
}

/** Call it before the command ends or blocks, or else a signal would be lost or kept waiting. */
export async function resumeSignals(): Promise<void> {
  if (!deferring) return;
  // Signals arrive when the event loop polls, which it is sure to do only between two turns.
  await setImmediate();
  await setImmediate();
  stopDeferring();
}
