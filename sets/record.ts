// What a record holds, and the limits that hold for every scheme.
import type { WasmSet } from '../ts/engine/engine.ts';
import type { KeySet } from '../ts/keys/set.ts';
import type { Security, Sizes } from '../ts/keys/types.ts';
import type { Attack } from './estimate/attacks.ts';
import { strengthOf } from './estimate/strength.ts';
import { limit, within } from './limits.ts';

export interface SetRecord {
  /** Keys and signatures are bound to it. */
  name: string;
  /** For key files. Any arc under 2.25 that is made from a UUID of your own is free to use. */
  oid: string;
  /** `coreSvpBits` is estimated. Give it only to lower it, for an attack that the estimate lacks. */
  security?: Partial<Security>;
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
  /** The lattice attacks on it. They are known for parameters past the kernels' limits too. */
  attacks(): Attack[];
}

export interface Derived {
  /** Constants of the module. */
  constants: Record<string, number>;
  /** In a shared module: the set's row of SET_TABLE. */
  row?: Record<string, number>;
  /** The chance that an attempt at signing succeeds, where it is known. */
  acceptance?: number;
  /** For `estimate --find`, which has no wasm to read them from. */
  sizes?: Sizes;
  /** log₂ of the number of challenges, in a Fiat–Shamir scheme. */
  challengeBits?: number;
}

/** ML-DSA-44's strength. A main set has it, unless NIST chose the set. */
const FLOOR_BITS = 123;
const FIELDS = ['name', 'oid', 'security', 'main', 'paper', 'scheme'];
const SECURITY_FIELDS = ['coreSvpBits', 'claimedBits', 'standard'];

/** The `security` that the package gives for a record. */
function securityOf({ security = {}, main, scheme }: SetRecord): Security {
  const stray = Object.keys(security).find((field) => !SECURITY_FIELDS.includes(field));
  limit(!stray, `security has no field ${stray}, only ${SECURITY_FIELDS.join(', ')}`);
  const estimated = strengthOf(scheme.attacks()).coreSvpBits;
  const { coreSvpBits = estimated, ...claims } = security;
  within({ 'security.coreSvpBits': coreSvpBits }, 0, 1024);
  limit(
    coreSvpBits <= estimated,
    `security.coreSvpBits is ${coreSvpBits}, but an attack takes ${estimated} bits: leave it out`,
  );
  limit(
    !main || claims.standard || coreSvpBits >= FLOOR_BITS,
    `a main set needs a strength of ${FLOOR_BITS} bits, not ${coreSvpBits}`,
  );
  return { coreSvpBits, ...claims };
}

/** What follows from a record. The error for one past a limit names the set and the limit. */
export function derive(
  record: SetRecord,
  all: readonly SetRecord[] = [],
): Derived & { security: Security } {
  const { name, oid, scheme } = record;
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
    return { ...scheme.derive(), security: securityOf(record) };
  } catch (error) {
    throw new Error(`${name}: ${(error as Error).message}.`, { cause: error });
  }
}
