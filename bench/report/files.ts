// The recorded run, and the pages and the chart that are made from it.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/modules.ts';
import type { Recorded } from '../record.ts';
import { fillTemplate } from './text.ts';

const RECORD = join(root, 'bench/recorded.json');

export const readRecord = (): Recorded => JSON.parse(readFileSync(RECORD, 'utf8'));

/** Four significant digits, and each innermost object on one line. */
export function toJson(run: unknown): string {
  const round = (_: string, value: unknown) =>
    typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value;
  return JSON.stringify(run, round, 2).replace(/\{[^{}]*\}/g, (flat) => flat.replace(/\n */g, ' '));
}

/** Each is a template here, and a page of the same name in docs. */
export const PAGES = ['performance.md', 'performance.tables.md'];

export function page(name: string, run: Recorded): string {
  const template = readFileSync(join(root, 'bench/report', name), 'utf8');
  const notice = `<!-- Generated from bench/recorded.json and bench/report/${name}. -->`;
  return `${notice}\n${fillTemplate(template.replaceAll('\r\n', '\n'), run)}`;
}

export async function writeDocs(): Promise<void> {
  const run = readRecord();
  for (const name of PAGES) writeFileSync(join(root, 'docs', name), page(name, run));
  writeFileSync(join(root, 'docs/performance.svg'), (await import('./chart.ts')).chart(run));
}

export async function writeRecord(run: Recorded): Promise<void> {
  writeFileSync(RECORD, `${toJson(run)}\n`);
  const biome = join(root, 'node_modules/@biomejs/biome/bin/biome');
  execFileSync(process.execPath, [biome, 'format', '--write', RECORD], { cwd: root });
  await writeDocs();
}
