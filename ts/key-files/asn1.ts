// DER and BER, as a tree of views into the caller's bytes. No other file reads a tag or a length,
// and nothing here looks inside a primitive element, which may be huge or secret.
import { CONSTRUCTED, INTEGER, OCTET_STRING, SEQUENCE } from './der.ts';
import { MAX_DEPTH, MAX_ELEMENTS, overLimit } from './limits.ts';
import { cutShort, damaged } from './refusals.ts';
import type { Element } from './types.ts';

type Bytes = Element['content'];

/**
 * The content `v` of the first element, and what is left after it, `l`. If the length is indefinite,
 * `v` is all that follows it, and there is no `l`. Undefined if the bytes end too soon.
 */
type Split = (bytes: Bytes) => { v: Bytes; l?: Bytes } | undefined;

/** Marks a tag of several bytes, which no key has. */
const LONG_TAG = 0x1f;
const INDEFINITE = 0x80;
/** BER may cut a string into segments. */
const SEGMENTED = CONSTRUCTED | OCTET_STRING;

const fromDigits = (digits: Uint8Array) => digits.reduce((value, digit) => 256 * value + digit, 0);

const notDer = () => damaged('it is not valid DER');

/** X.690, section 8.1.3. */
const splitBer: Split = (bytes) => {
  const [tag, first = 0] = bytes;
  if (first === INDEFINITE) {
    if (tag & CONSTRUCTED) return { v: bytes.subarray(2) };
    throw notDer();
  }
  const start = 2 + Math.max(0, first - INDEFINITE);
  const end = start + (first < INDEFINITE ? first : fromDigits(bytes.subarray(2, start)));
  if (end >= 2 ** 32) throw damaged('it states an impossible length');
  return end > bytes.length ? undefined : { v: bytes.subarray(start, end), l: bytes.subarray(end) };
};

/** Section 10: every length is definite and as short as it can be, and no string is in segments. */
const splitDer: Split = (bytes) => {
  const parts = splitBer(bytes);
  if (!parts) return undefined;
  const [tag, first, digit] = bytes;
  const shortest = first < INDEFINITE || (digit !== 0 && parts.v.length >= INDEFINITE);
  if (parts.l && shortest && tag !== SEGMENTED) return parts;
  throw notDer();
};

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

function parse(file: Uint8Array, split: Split): Element {
  let count = 0;

  /** The first element, and the bytes after it. `bounded` says that a length around it has fitted. */
  function read(bytes: Bytes, depth: number, bounded: boolean): [Element, Bytes] {
    if (depth > MAX_DEPTH) throw overLimit('levels of nesting', MAX_DEPTH);
    if (++count > MAX_ELEMENTS) throw overLimit('ASN.1 elements', MAX_ELEMENTS);
    const tag = bytes[0];
    if ((tag & LONG_TAG) === LONG_TAG) throw notDer();
    const parts = split(bytes);
    if (!parts) throw bounded ? notDer() : cutShort(`it has only ${file.length} bytes`);
    const { v, l } = parts;
    const members: Element[] = [];
    let rest = v;
    // Two zero bytes end an indefinite length.
    while (tag & CONSTRUCTED && (l ? rest.length > 0 : rest[0] !== 0 || rest[1] !== 0)) {
      const [member, after] = read(rest, depth + 1, bounded || !!l);
      members.push(member);
      rest = after;
    }
    const element = { tag, content: l ? v : v.subarray(0, -rest.length), members };
    return [tag === SEGMENTED ? joinSegments(element) : element, l ?? rest.subarray(2)];
  }

  const [root, { length }] = read(file as Bytes, 0, false);
  if (length === 0) return root;
  throw damaged(`it has ${file.length} bytes, and the key ends at ${file.length - length}`);
}

export const parseDer = (der: Uint8Array) => parse(der, splitDer);

/** It may reorder the bytes. */
export const parseBer = (ber: Uint8Array) => parse(ber, splitBer);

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
  if (content[0] < 0x80 && !padded) return fromDigits(content);
  throw damaged('a count is negative or padded');
}
