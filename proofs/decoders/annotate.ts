// Mechanical changes to a module's preprocessed C, made afresh for each run of CBMC.
import { INVARIANTS } from './invariants.ts';

/** The structs that are one buffer: encoded signatures with their slack, and GPV's counters. */
const WHOLE = ['signature', 'signatures', 'progress'];

/** Arrays that lie behind a pointer, in the one struct of their kind. */
const POINTED_TO = /\bgpv\.public_key->(?:seed|hash)\b/;

/** The region of a prepared key spans its whole struct, and only the host copies it. */
const KEY_REGION = /(?<=regions(?:\.|->)(?:public|private)_key =)[^;]*/;

/** The index after the bracket that closes the one at `open`. Skips strings and characters. */
function endOf(source: string, open: number): number {
  const tokens = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|([({[])|([)}\]])/g;
  tokens.lastIndex = open;
  let depth = 0;
  for (const { index, 1: opens, 2: closes } of source.matchAll(tokens)) {
    if (opens) depth++;
    if (closes && --depth === 0) return index + 1;
  }
  throw new Error('A bracket is never closed.');
}

/** Where a function's body starts and ends, braces included. */
function bodyOf(source: string, name: string): [number, number] | undefined {
  const match = new RegExp(`\\b${name} ?\\((?:[^(){};]|\\([^(){};]*\\))*\\) \\{`).exec(source);
  if (!match) return undefined;
  const open = match.index + match[0].length - 1;
  return [open, endOf(source, open)];
}

/**
 * CBMC, like ASan, takes a whole struct as one object. So each member of a module's struct becomes
 * an object of its own, of the same type: `falcon.signature` is then `falcon__signature`. As it is
 * `extern`, it starts with any contents.
 */
function separateMembers(source: string): string {
  const start = source.search(/\bstatic struct \{/);
  if (start < 0) return source;
  const close = endOf(source, source.indexOf('{', start));
  const end = source.indexOf(';', close) + 1;
  const name = source.slice(close, end).match(/^ (\w+);$/)?.[1];
  let rest = source.slice(end);
  const declarations = new Set<string>();
  if (name && !WHOLE.includes(name)) {
    const inner = [...source.slice(start, close).matchAll(/\} (\w+);/g)].map(
      ([, id]) => `\\.${id}`,
    );
    const member = `(?<![\\w.>/])${name}(?:${inner.join('|')})?\\.\\w+`;
    const pointedTo = name === 'gpv' ? `${POINTED_TO.source}|` : '';
    const uses = `(${KEY_REGION.source})|(&${name}\\b(?!\\.))|${pointedTo}${member}`;
    rest = rest.replace(new RegExp(uses, 'g'), (path, region, address) => {
      if (region) return region;
      if (address) throw new Error(`${name} is used as a whole, so its members cannot be parted.`);
      const object = path.replaceAll(/\.|->/g, '__');
      declarations.add(` extern __typeof__(${path}) ${object};`);
      return object;
    });
  }
  return source.slice(0, end) + [...declarations].join('') + separateMembers(rest);
}

/** Behind a pointer, CBMC checks an index only against the whole struct. So a challenge's get more. */
function checkChallengeIndexes(source: string): string {
  const harness = source.indexOf('proofs/decoders/assumed.h');
  for (const match of [
    ...source.slice(0, harness).matchAll(/\w+->(?:position|negative)(?=\[)/g),
  ].reverse()) {
    const open = match.index + match[0].length;
    const close = endOf(source, open) - 1;
    const index = `index_below(${source.slice(open + 1, close)}, sizeof ${match[0]} / sizeof *${match[0]})`;
    source = source.slice(0, open + 1) + index + source.slice(close);
  }
  return source;
}

/** A harness's `stub_f` becomes the body of the shipped `f`, whose type it must have. */
function useStubs(source: string, real: string[]): string {
  for (const [, name = ''] of source.matchAll(/\bstub_(\w+)/g)) {
    if (real.includes(name)) continue;
    const body = bodyOf(source, name);
    if (!body) throw new Error(`There is no function ${name} for its stub to replace.`);
    const lineBreaks = source
      .slice(...body)
      .replace(/^#.*|[^\n]/gm, (text) => (text.length > 1 ? text : ''));
    source = `${source.slice(0, body[0])};${lineBreaks}${source.slice(body[1])}`;
    source = source.replace(new RegExp(`\\bstub_${name}\\b`), name);
  }
  return source;
}

/** Opens a loop's body with memory.h's `rebase`, which changes nothing. */
function rebased(body: string, pointer: string, base: string): string {
  return body.replace(/^\s*\{/, `$& ${pointer} = rebase(${pointer}, ${base});`);
}

/** CBMC checks each of these: that it holds on entry, and that the loop's body keeps it. */
function addInvariants(source: string, file: string): string {
  for (const { within, only, loop, changes, holds, follows } of INVARIANTS) {
    const body = bodyOf(source, within);
    if (!body || (only && !file.includes(only))) continue; // it belongs to another module
    const head = [...source.slice(...body).matchAll(/\b(?:for|while) \(/g)][loop - 1];
    if (!head) throw new Error(`${within} has no loop number ${loop}.`);
    const at = endOf(source, body[0] + head.index);
    const invariants = holds.map((condition) => `loop_invariant(${condition})`).join(' ');
    const contract = `assigns(${changes}) ${invariants}`
      .replaceAll(/\b(assigns|loop_\w+|same_object|object_whole|forall)\b/g, '__CPROVER_$1')
      .replaceAll(/\boffset_of\b/g, '__CPROVER_POINTER_OFFSET');
    const rest = source.slice(at);
    source = `${source.slice(0, at)} ${contract}${follows ? rebased(rest, ...follows) : rest}`;
  }
  return source;
}

/**
 * When CBMC 6.6 checks what a loop writes, it skips the step that follows the declaration of an
 * array, or of a variable whose address is taken. So an empty step follows each that has no value.
 */
function padDeclarations(source: string): string {
  const members = /\b(?:struct|union)\b[\w\s]*\{/g;
  const structs = [...source.matchAll(members)].map(({ index }) => [index, endOf(source, index)]);
  const declaration = /^ +(?!return|else|goto)(?:\w+(?:\(32\))? )+\**\w+(?:[[,].*)?(?<!\));$/gm;
  return source.replace(declaration, (line, at: number) =>
    structs.some(([start, end]) => start < at && at < end) ? line : `${line} __CPROVER_assume(1);`,
  );
}

/** `file` is the module's. The `real` functions keep their bodies, though they have stubs. */
export const annotate = (source: string, file: string, real: string[]) =>
  useStubs(
    separateMembers(addInvariants(checkChallengeIndexes(padDeclarations(source)), file)),
    real,
  );
