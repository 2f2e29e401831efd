// Strict DER, as a tree of views into the caller's bytes. No other file reads a tag or a length,
// and nothing here looks inside a primitive element, which may be huge or secret.
import { DER } from '@noble/curves/abstract/der.js';
import { INTEGER, SEQUENCE } from './der.ts';
import { MAX_DEPTH, MAX_ELEMENTS, overLimit } from './limits.ts';
import { cutShort, damaged } from './refusals.ts';
import type { Element } from './types.ts';

const CONSTRUCTED = 0x20;
/** Marks a tag of several bytes, which no key has. */
const LONG_TAG = 0x1f;

const notDer = () => damaged('it is not valid DER');

/** Why the outermost element does not fit the file. The library has only its messages to tell by. */
function misfit({ message }: Error, der: Uint8Array) {
  if (/too big/.test(message)) return damaged('it states an impossible length');
  if (/wrong|not complete/.test(message)) return cutShort(`it has only ${der.length} bytes`);
  return notDer();
}

/** The content `v` of the first element of `bytes`, and what is left after it, `l`. */
function split(bytes: Uint8Array, refusal: typeof misfit) {
  if ((bytes[0] & LONG_TAG) === LONG_TAG) throw notDer();
  try {
    return DER._tlv.decode(bytes[0], bytes);
  } catch (error) {
    throw error instanceof DER.Err ? refusal(error, bytes) : error;
  }
}

export function parseDer(der: Uint8Array): Element {
  let count = 0;
  function toElement(tag: number, content: Element['content'], depth: number): Element {
    if (depth > MAX_DEPTH) throw overLimit('levels of nesting', MAX_DEPTH);
    if (++count > MAX_ELEMENTS) throw overLimit('ASN.1 elements', MAX_ELEMENTS);
    const members: Element[] = [];
    for (let rest = content; tag & CONSTRUCTED && rest.length > 0; ) {
      const { v, l } = split(rest, notDer);
      members.push(toElement(rest[0], v, depth + 1));
      rest = l;
    }
    return { tag, content, members };
  }
  const { v, l } = split(der, misfit);
  if (l.length === 0) return toElement(der[0], v, 0);
  throw damaged(`it has ${der.length} bytes, and the key ends at ${der.length - l.length}`);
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
  try {
    return Number(DER._int.decode(content));
  } catch {
    throw damaged('a count is negative or padded');
  }
}
