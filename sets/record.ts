// What a record holds, and the limits that hold for every scheme.
import type { WasmSet } from '../ts/engine/engine.ts';
import type { KeySet } from '../ts/keys/set.ts';
import type { Security } from '../ts/keys/types.ts';
import { limit, within } from './limits.ts';

export interface SetRecord {
  /** Keys and signatures are bound to it. */
  name: string;
  /** For key files. Any arc under 2.25 that is made from a UUID of your own is free to use. */
  oid: string;
  security: Security;
  /** It is in `schemes`, under an export of its own. Every other set is in `paperSchemes`. */
  main?: boolean;
  /** It is in a paper's table. */
  paper?: boolean;
  scheme: Scheme;
}

/** A scheme at the paper's parameters, as a function of sets/families makes it. */
export interface Scheme {
  /** The C file, under wasm-src/schemes. */
  source: string;
  /** The module that its sets share. Without one, each has a module to itself. */
  module?: string;
  /** Making keys takes much code, which pages load only then. See WITHOUT_GENERATION in falcon.c. */
  generatesApart?: true;
  /** Its file in ts/keys/encodings, without the extension. By default, `seed`. */
  encoding?: string;
  /** What it lacks of `scheme.features`. The others are read from its wasm. */
  lacks?: ('context' | 'seed' | 'deterministic')[];
  /** What else TypeScript must know beforehand. */
  traits?: Pick<KeySet, 'prehashes' | 'shortestSignature'> &
    Pick<WasmSet, 'ownsInstance' | 'lazyKeys' | 'refusesNoKey'>;
  parameters: Record<string, unknown>;
  /** Throws for parameters that the kernels cannot take. */
  derive(): Derived;
}

export interface Derived {
  /** Constants of the module. */
  constants: Record<string, number>;
  /** In a shared module: the set's row of SET_TABLE. */
  row?: Record<string, number>;
  /** The chance that an attempt at signing succeeds, where it is known. */
  acceptance?: number;
}

/** ML-DSA-44's strength. A main set has it, unless NIST chose the set. */
const FLOOR_BITS = 123;
const FIELDS = ['name', 'oid', 'security', 'main', 'paper', 'scheme'];

/** What follows from a record. The error for one past a limit names the set and the limit. */
export function derive(record: SetRecord, all: readonly SetRecord[] = []): Derived {
  const { name, oid, security, main, scheme } = record;
  const others = all.filter((other) => other !== record);
  try {
    const stray = Object.keys(record).find((field) => !FIELDS.includes(field));
    limit(!stray, `a record has no field ${stray}, only ${FIELDS.join(', ')}`);
    limit(
      /^[A-Za-z][A-Za-z\d-]{0,22}$/.test(name ?? ''),
      'the name must be at most 23 letters, digits and hyphens, and start with a letter',
    );
    const names = others.flatMap((other) => [other.name.toLowerCase(), other.scheme.module]);
    limit(!names.includes(name.toLowerCase()), 'another set or module has this name');
    limit(
      /^([01]\.[1-3]?\d|2\.(0|[1-9]\d*))(\.(0|[1-9]\d*))+$/.test(oid) && oid.length <= 100,
      'the oid must be an object identifier in dotted form, of at most 100 characters',
    );
    const twin = others.find((other) => other.oid === oid);
    limit(!twin, `${twin?.name} has the same oid`);
    const floor = main && !security?.standard ? FLOOR_BITS : 0;
    within({ 'security.coreSvpBits': security?.coreSvpBits }, floor, 1024);
    return scheme.derive();
  } catch (error) {
    throw new Error(`${name}: ${(error as Error).message}.`, { cause: error });
  }
}
