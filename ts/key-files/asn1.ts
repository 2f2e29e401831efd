// DER and BER, as a tree of views into the caller's bytes. No other file reads a tag or a length,
// and nothing here looks inside a primitive element, which may be huge or secret.
import { CONSTRUCTED, INTEGER, OCTET_STRING, SEQUENCE } from './der.ts';
import { MAX_DEPTH, MAX_ELEMENTS, overLimit } from './limits.ts';
import { cutShort, damaged } from './refusals.ts';
import type { Element } from './types.ts';

type Bytes = Element['content'];

/** Marks a tag of several bytes, which no key has. */
const LONG_TAG = 0x1f;
const INDEFINITE = 0x80;
/** BER may cut a string into segments. */
const SEGMENTED = CONSTRUCTED | OCTET_STRING;

const notDer = () => damaged('it is not valid DER');

/** Moves the segments together where they lie, so that a secret gets no other copy. */
function joinSegments({ content, members }: Element): Element {
  let size = 0;
  for (const member of members) {
    const { byteOffset, length } = contentOf(member, OCTET_STRING);
    const from = byteOffset - content.byteOffset;
    content.copyWithin(size, from, from + length);
    size += length;
  }
  return { tag: OCTET_STRING, content: content.subarray(0, size), members: [] };
}

/** X.690. In DER, every length is definite and as short as it can be, and no string is in segments. */
function parse(file: Bytes, rules: 'DER' | 'BER'): Element {
  let count = 0;
  let at = 0;

  /** Reads the element that starts `at`. `bound` is the end of the nearest length around it. */
  function read(depth: number, bound?: number): Element {
    if (depth > MAX_DEPTH) throw overLimit('levels of nesting', MAX_DEPTH);
    if (++count > MAX_ELEMENTS) throw overLimit('ASN.1 elements', MAX_ELEMENTS);
    const limit = bound ?? file.length;
    const tag = file[at++];
    const first = file[at++] ?? 0;
    const definite = first !== INDEFINITE;
    if ((tag & LONG_TAG) === LONG_TAG || !(definite || tag & CONSTRUCTED)) throw notDer();

    // Section 8.1.3.
    const start = at + Math.max(0, first - INDEFINITE);
    const padded = file[at] === 0;
    let length = first < INDEFINITE ? first : 0;
    while (at < Math.min(start, limit)) length = 256 * length + file[at++];
    const end = start + length;
    if (end >= 2 ** 32) throw damaged('it states an impossible length');
    if (end > limit) throw bound ? notDer() : cutShort(`it has only ${file.length} bytes`);
    const shortest = first < INDEFINITE || (!padded && length >= INDEFINITE);
    if (rules === 'DER' && (!shortest || tag === SEGMENTED)) throw notDer();

    const members: Element[] = [];
    if (!(tag & CONSTRUCTED)) at = end;
    // Two zero bytes end an indefinite length.
    while (definite ? at < end : at + 2 > limit || file[at] || file[at + 1]) {
      members.push(read(depth + 1, definite ? end : bound));
    }
    const element = { tag, content: file.subarray(start, at), members };
    if (!definite) at += 2;
    return tag === SEGMENTED ? joinSegments(element) : element;
  }

  const root = read(0);
  if (at === file.length) return root;
  throw damaged(`it has ${file.length} bytes, and the key ends at ${at}`);
}

export const parseDer = (der: Uint8Array) => parse(der as Bytes, 'DER');

/** It may reorder the bytes. */
export const parseBer = (ber: Uint8Array) => parse(ber as Bytes, 'BER');

/** Undefined for bytes that `parser` refuses. */
export function tryParsing(parser: typeof parseDer, bytes: Uint8Array): Element | undefined {
  try {
    return parser(bytes);
  } catch {
    return undefined;
  }
}

function expectTag(element: Element | undefined, tag: number): Element {
  if (element?.tag !== tag) throw damaged('a field is missing or of the wrong type');
  return element;
}

export const contentOf = (element: Element | undefined, tag: number) =>
  expectTag(element, tag).content;

/** The members of a SEQUENCE of at most `most`. */
export function membersOf(element: Element | undefined, most: number): Element[] {
  const { members } = expectTag(element, SEQUENCE);
  if (members.length > most) throw damaged('it has a field too many');
  return members;
}

/** A count. One past 2^53 is inexact, but past every limit too. */
export function countOf(element: Element | undefined): number {
  const content = contentOf(element, INTEGER);
  const padded = content[0] === 0 && content[1] < 0x80;
  if (content[0] < 0x80 && !padded) return content.reduce((value, digit) => 256 * value + digit, 0);
  throw damaged('a count is negative or padded');
}
