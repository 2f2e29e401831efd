// The modules that the records make, and what every build of them has in common.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { SetRecord } from '../sets/record.ts';
import { RECORDS } from '../sets/records.ts';
import { PLACEHOLDER } from './build-id.ts';

/** What a compiler needs. */
export interface Unit {
  /** The one C file, from wasm-src. */
  source: string;
  /** The module whose parameters it takes, if any. */
  name?: string;
}

export interface Module extends Unit {
  name: string;
  records: SetRecord[];
  /** Their names. */
  sets: string[];
  /** The name of its wasm without key generation, if it has that too. */
  lean?: string;
}

/** Where a set is. */
export interface Place {
  set: string;
  record: SetRecord;
  module: Module;
  index: number;
}

export const root = fileURLToPath(new URL('..', import.meta.url));

const moduleNameOf = ({ name, scheme }: SetRecord) => scheme.module ?? `${name}`.toLowerCase();

export const modules: Module[] = [...new Set(RECORDS.map(moduleNameOf))].map((name) => {
  const records = RECORDS.filter((record) => moduleNameOf(record) === name);
  const source = `schemes/${records[0].scheme.source}`;
  const lean = records[0].scheme.generatesApart && `${name}-lean`;
  return { name, source, lean, records, sets: records.map((record) => record.name) };
});

export const places: Place[] = modules.flatMap((module) =>
  module.records.map((record, index) => ({ set: record.name, record, module, index })),
);

/** All of them, if none is named. */
export function modulesNamed(names: string[]): Module[] {
  const known = modules.map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no module ${unknown}. There are: ${known.join(', ')}.`);
  return modules.filter(({ name }) => names.length === 0 || names.includes(name));
}

export const inC = (name: string) => name.replaceAll('-', '_');

/** A module's parameters, from wasm-src. */
export const headerOf = (name: string) => `sets/${inC(name)}.h`;

/** Flags for any compiler. Vectors and unrolling are explicit, and each floating-point step rounds alike. */
export function commonFlags({ name }: Partial<Unit>): string[] {
  return [
    '-std=gnu11',
    '-ffp-contract=off',
    '-fno-math-errno',
    '-fno-unroll-loops',
    '-fno-tree-vectorize',
    '-fno-tree-slp-vectorize',
    `-DBUILD_ID="${PLACEHOLDER}"`,
    ...(name === undefined ? [] : [`-DSET=${inC(name)}`]),
  ];
}

/** A hash of a C file, of every project file that it includes, and of its module's parameters. */
export function sourceHash(file: string, name?: string): string {
  const hash = createHash('sha256');
  const files = new Set([file]);
  for (const path of files) {
    const text = readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
    hash.update(`${relative(root, path).replaceAll('\\', '/')}\0${text}\0`);
    for (const [, included = ''] of text.matchAll(/^#include "(.+)"/gm)) {
      files.add(join(dirname(path), included));
    }
    if (name && text.includes('#include SET_PATH')) files.add(join(path, '../..', headerOf(name)));
  }
  return hash.digest('hex');
}

export const hashOf = ({ source, name }: Module) =>
  sourceHash(join(root, 'wasm-src', source), name);
