// RFC 7468, read as laxly as is safe: the layout of the text never changes the key.
import { LatticeError } from '../runtime/errors.ts';
import type { Pace } from '../runtime/task.ts';
import { readBase64 } from './base64.ts';
import { leafOf } from './chain.ts';
import { commentedOut, isCommentedOut, lastLine } from './comments.ts';
import { MAX_PEM_BLOCKS, overLimit } from './limits.ts';
import { ambiguous, cutShort, damaged, foreign, invalidKey, notAKey } from './refusals.ts';
import { withoutSettings } from './trusted.ts';
import type { KeyFile } from './types.ts';

export interface Block {
  /** What stands before BEGIN on its line, after any other block. */
  prefix: string;
  commented: boolean;
  label: string;
  body: string;
}

/** A label is printable ASCII, in which a hyphen stands alone. */
const BOUNDARY = /-----(BEGIN|END)\s((?:[!-,.-~\s]|-(?!-)){1,64})-----/g;

export const PRIVATE = /PRIVATE KEY/;
export const CERTIFICATE = /^(X\.?509 |TRUSTED )?CERTIFICATE$/;

/** Of a file with several blocks, the key is the first kind here that it has. */
const KINDS = [
  { pattern: PRIVATE, plural: 'private keys' },
  { pattern: /PUBLIC KEY/, plural: 'public keys' },
  { pattern: CERTIFICATE, plural: 'certificates' },
];

const FOREIGN = /^(RSA|EC|DSA) (PRIVATE|PUBLIC) KEY/;

/** These formats can hold a key of any algorithm, ML-DSA too. */
const UNREAD = /^(?:OPEN)?(SSH|PGP) (PRIVATE|PUBLIC) KEY/;

export function findBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  let open: { prefix: string; label: string; start: number } | undefined;
  let lastEnd = 0;
  // indexOf gets past a block's body several times as fast as the pattern does.
  for (
    let from = text.indexOf('-----');
    from >= 0;
    from = text.indexOf('-----', BOUNDARY.lastIndex)
  ) {
    BOUNDARY.lastIndex = from;
    const match = BOUNDARY.exec(text);
    if (!match) break;
    const { 0: line, 1: side, 2: words = '', index } = match;
    const label = words.trim().replace(/\s+/g, ' ');
    if (side === 'BEGIN') {
      if (open) break;
      open = { prefix: lastLine(text.slice(lastEnd, index)), label, start: index + line.length };
      continue;
    }
    if (!open) throw cutShort(`it has no -----BEGIN ${label}----- line`);
    if (open.label !== label) throw damaged(`BEGIN ${open.label} is closed by END ${label}`);
    if (blocks.length === MAX_PEM_BLOCKS) throw overLimit('PEM blocks', MAX_PEM_BLOCKS);
    const { prefix, start } = open;
    const commented = isCommentedOut(text, start, prefix);
    blocks.push({ prefix, commented, label, body: text.slice(start, index) });
    lastEnd = index + line.length;
    open = undefined;
  }
  if (open) throw cutShort(`it has no -----END ${open.label}----- line`);
  return blocks;
}

const relabelled = (label: string) =>
  invalidKey(
    `The PEM block is labelled ${label}, which may mean that its key is not to be used. Remove it, or correct its BEGIN and END lines.`,
  );

/** Were such a block passed over, its issuer would be taken for the leaf. */
function checkCertificateLabels(blocks: Block[]): void {
  for (const { label } of blocks) {
    if (/CERTIFICATE(?! REQUEST)/.test(label) && !CERTIFICATE.test(label)) throw relabelled(label);
  }
}

/** One block, or certificates that may be a chain. */
function chooseBlocks(blocks: Block[]): Block[] {
  for (const { pattern, plural } of KINDS) {
    const found = blocks.filter(({ label }) => pattern.test(label));
    if (found.length === 0) continue;
    if (found.some(({ commented }) => commented)) throw commentedOut();
    if (pattern === CERTIFICATE) checkCertificateLabels(blocks);
    else if (found.length > 1) throw ambiguous(found.length, plural);
    return found;
  }
  throw notAKey(`a PEM block labelled ${blocks[0]?.label}`);
}

export function decode({ label, body }: Block, pace: Pace) {
  const [, format] = UNREAD.exec(label) ?? [];
  if (format) {
    throw new LatticeError(
      'WRONG_SCHEME',
      `This package does not read Open${format}'s format. Give a key as PKCS#8, SubjectPublicKeyInfo or JWK.`,
    );
  }
  if (FOREIGN.test(label)) throw foreign(`a key labelled ${label}`);
  if (body.slice(0, 64).includes('Proc-Type:')) {
    throw new LatticeError(
      'UNSUPPORTED',
      "The key has OpenSSL's traditional PEM encryption, which is not supported here. Encrypt it again: openssl pkcs8 -topk8 -in old.pem -out new.pem",
    );
  }
  const der = readBase64(body, pace);
  return label === 'TRUSTED CERTIFICATE' ? Promise.resolve(der).then(withoutSettings) : der;
}

async function decodeLeaf(blocks: Block[], pace: Pace) {
  const certificates: Uint8Array[] = [];
  try {
    for (const block of blocks) certificates.push(await decode(block, pace));
    return leafOf(certificates).slice();
  } finally {
    // One may be a private key under the wrong label.
    for (const der of certificates) der.fill(0);
  }
}

export const holdsPem = (text: string) => text.search(BOUNDARY) >= 0;

/** The label and DER of the key in `text`, or undefined if the text is not PEM. */
export function readPem(text: string, pace: Pace) {
  const blocks = findBlocks(text);
  if (blocks.length === 0) return undefined;
  const chosen = chooseBlocks(blocks);
  const der = chosen.length > 1 ? decodeLeaf(chosen, pace) : decode(chosen[0], pace);
  return { label: chosen[0].label, der };
}

const squeezed = (words: string) => words.toUpperCase().replace(/[^A-Z\d]/g, '');

/** A label may name the key's algorithm, as ML-DSA-44 PUBLIC KEY does, and say nothing else. */
function saysMore(label: string, { description }: KeyFile): boolean {
  const more = label.replace(/(ENCRYPTED )?(PRIVATE|PUBLIC) KEY/, '');
  return !CERTIFICATE.test(label) && !squeezed(description).includes(squeezed(more));
}

/** People go by the label when they decide which file to publish, and which key to trust. */
export function checkLabel(label: string, file: KeyFile): KeyFile {
  const rightType = PRIVATE.test(label) === (file.type === 'private');
  if (rightType && !saysMore(label, file)) return file;
  file.privateKey?.fill(0);
  if (rightType) throw relabelled(label);
  throw invalidKey(
    `The PEM block is labelled ${label}, but holds a ${file.type} key. Correct its BEGIN and END lines.`,
  );
}
