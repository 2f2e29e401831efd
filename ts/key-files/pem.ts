// RFC 7468, read as laxly as is safe: the layout of the text never changes the key.
import { base64 } from '@scure/base';
import type { Pace } from '../runtime/task.ts';
import { fromBase64 } from './base64.ts';
import { withoutLayout } from './layout.ts';
import { MAX_PEM_BLOCKS, overLimit } from './limits.ts';
import { ambiguous, cutShort, damaged, foreign, invalid, notAKey } from './refusals.ts';
import type { KeyFile } from './types.ts';

interface Block {
  label: string;
  body: string;
}

const BOUNDARY = /-----(BEGIN|END)\s([A-Z0-9\s]{1,64})-----/g;

const PRIVATE = /PRIVATE KEY/;

/** Of a file with several blocks, the key is the first kind here that it has. */
const KINDS: [RegExp, string][] = [
  [PRIVATE, 'private keys'],
  [/PUBLIC KEY/, 'public keys'],
  [/^(X509 )?CERTIFICATE$/, 'certificates'],
];

const FOREIGN = /^(RSA|EC|DSA|OPENSSH|PGP) (PRIVATE|PUBLIC) KEY/;

function findBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  let open: { label: string; start: number } | undefined;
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
      open = { label, start: index + line.length };
      continue;
    }
    if (!open) throw cutShort(`it has no -----BEGIN ${label}----- line`);
    if (open.label !== label) throw damaged(`BEGIN ${open.label} is closed by END ${label}`);
    if (blocks.length === MAX_PEM_BLOCKS) throw overLimit('PEM blocks', MAX_PEM_BLOCKS);
    blocks.push({ label, body: text.slice(open.start, index) });
    open = undefined;
  }
  if (open) throw cutShort(`it has no -----END ${open.label}----- line`);
  return blocks;
}

function chooseBlock(blocks: Block[]): Block {
  for (const [pattern, plural] of KINDS) {
    const [first, ...others] = blocks.filter(({ label }) => pattern.test(label));
    if (others.length > 0) throw ambiguous(others.length + 1, plural);
    if (first) return first;
  }
  throw notAKey(`a PEM block labelled ${blocks[0]?.label}`);
}

export const holdsPem = (text: string) => text.search(BOUNDARY) >= 0;

/** The label and DER of the key in `text`, or undefined if the text is not PEM. */
export async function readPem(text: string, pace: Pace) {
  const blocks = findBlocks(text);
  if (blocks.length === 0) return undefined;
  const { label, body } = chooseBlock(blocks);
  if (FOREIGN.test(label)) throw foreign(`a key labelled ${label}`);
  return { label, der: await fromBase64(base64, body, 'its base64 text', pace, withoutLayout) };
}

/** People go by the label when they decide which file to publish. */
export function checkLabel(label: string, file: KeyFile): KeyFile {
  if (PRIVATE.test(label) === (file.type === 'private')) return file;
  file.privateKey?.fill(0);
  throw invalid(
    `The PEM block is labelled ${label}, but holds a ${file.type} key. Correct its BEGIN and END lines.`,
  );
}
