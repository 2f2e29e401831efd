// A native program as a runner. It speaks as native-bench/timing.c describes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Operation } from '../record.ts';
import type { Sample } from '../rounds.ts';
import type { Runner } from './workers.ts';

function sampleOf([nanoseconds, cycles = '0']: string[]): Sample {
  return { milliseconds: Number(nanoseconds) / 1e6, cycles: Number(cycles) };
}

export async function openProgram(
  path: string,
  args: string[],
  calls: Operation[],
): Promise<Runner & { counter?: string }> {
  const child = spawn(path, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  const ended = once(child, 'exit');
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function read(): Promise<string[]> {
    const { done, value } = await lines.next();
    if (done) throw new Error(`${path} ${args.join(' ')} failed.`);
    return value.split(' ');
  }
  const first = await read();
  return {
    calls,
    firstKey: sampleOf(first),
    counter: first[2],
    async time(operation, count) {
      child.stdin.write(`${operation} ${count}\n`);
      return sampleOf(await read());
    },
    end: async () => child.kill() && ended,
  };
}
