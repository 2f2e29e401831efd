// The recorded run, and the pages and the chart that are made from it.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/modules.ts';
import type { Recorded } from '../record.ts';
import { withFigures } from './text.ts';

const RECORD = join(root, 'bench/recorded.json');

export const readRecord = (): Recorded => JSON.parse(readFileSync(RECORD, 'utf8'));

/** Four significant digits, and each innermost object on one line. */
export function toJson(run: unknown): string {
  const round = (_: string, value: unknown) =>
    typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value;
  return JSON.stringify(run, round, 2).replace(/\{[^{}]*\}/g, (flat) => flat.replace(/\n */g, ' '));
}

export const PAGES = ['README.md', 'docs/performance.md', 'docs/performance.tables.md'];

function format(...files: string[]): void {
  const biome = join(root, 'node_modules/@biomejs/biome/bin/biome');
  execFileSync(process.execPath, [biome, 'format', '--write', ...files], { cwd: root });
}

export async function writeDocs(): Promise<void> {
  const run = readRecord();
  for (const path of PAGES.map((page) => join(root, page))) {
    writeFileSync(path, withFigures(readFileSync(path, 'utf8'), run));
  }
  format(...PAGES);
  writeFileSync(join(root, 'docs/performance.svg'), (await import('./chart.ts')).chart(run));
}

export async function writeRecord(run: Recorded): Promise<void> {
  writeFileSync(RECORD, `${toJson(run)}\n`);
  format(RECORD);
  await writeDocs();
}
