// Strict DER through asn1js, as a plain tree of views into the caller's bytes.
import { type AsnType, Constructed, fromDER } from 'asn1js';
import { INTEGER, pastHeader, SEQUENCE } from './der.ts';
import { MAX_CONTAINER_BYTES, MAX_DEPTH, MAX_ELEMENTS, MAX_FILE_BYTES } from './limits.ts';
import { cutShort, damaged, overLimit } from './refusals.ts';

export interface Element {
  tag: number;
  content: Uint8Array<ArrayBuffer>;
  members: Element[];
}

function toElement(block: AsnType): Element {
  const bytes = block.valueBeforeDecodeView as Uint8Array<ArrayBuffer>;
  return {
    tag: bytes[0] ?? 0,
    content: bytes.subarray(block.idBlock.blockLength + block.lenBlock.blockLength),
    members: block instanceof Constructed ? block.valueBlock.value.map(toElement) : [],
  };
}

const bigEndian = (bytes: Uint8Array) => bytes.reduce((sum, byte) => sum * 256 + byte, 0);

function checkSize(der: Uint8Array): void {
  const body = pastHeader(der, 0);
  if (der.length < body) throw cutShort('it ends before the key begins');
  const size = body + bigEndian(der.subarray(body === 2 ? 1 : 2, body));
  if (size > MAX_FILE_BYTES) throw damaged('it states an impossible length');
  if (der.length < size) throw cutShort(`it has ${der.length} of ${size} bytes`);
  if (der.length > size) throw damaged(`it has ${der.length} bytes, and the key ends at ${size}`);
  if (size > MAX_CONTAINER_BYTES) {
    throw overLimit('bytes for a private key or a certificate', MAX_CONTAINER_BYTES);
  }
}

export function parseDer(der: Uint8Array): Element {
  checkSize(der);
  const { offset, result } = fromDER(der, {
    copyInput: false,
    maxDepth: MAX_DEPTH,
    maxNodes: MAX_ELEMENTS,
  });
  if (offset >= 0) return toElement(result);
  if (result.error.includes('nesting depth')) throw overLimit('levels of nesting', MAX_DEPTH);
  if (result.error.includes('node count')) throw overLimit('ASN.1 elements', MAX_ELEMENTS);
  throw damaged('it is not valid DER');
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
  if ((content[0] ?? 0) >= 0x80) throw damaged('a count is negative');
  return bigEndian(content);
}
