import type { Security } from '../../index.ts';
import { type ReportOptions, report } from '../report.ts';
import { allSchemes, type SchemeOptions } from '../schemes.ts';

const HEADINGS = ['Scheme', 'Core-SVP bits', 'Public key', 'Signature', 'Standard'];
const HASH_BITS = 128;
const FOOTNOTE = `The hash caps each scheme for research at ${HASH_BITS} bits, whatever its lattice gives, and Falcon at 256.
Where signatures vary in length, the size is the most.`;

const strength = ({ coreSvpBits, standard }: Security) =>
  standard || coreSvpBits <= HASH_BITS
    ? `${coreSvpBits}`
    : `${coreSvpBits}, capped at ${HASH_BITS}`;

export async function listSchemes(options: ReportOptions & SchemeOptions): Promise<number> {
  const list = (await allSchemes(options)).map(({ name, sizes, security }) => ({
    name,
    sizes,
    security,
  }));
  const rows = list.map(({ name, sizes, security }) => [
    name,
    strength(security),
    `${sizes.publicKey.toLocaleString('en')} B`,
    `${sizes.signature.toLocaleString('en')} B`,
    security.standard ?? 'none: for research',
  ]);
  const width = Math.max(...list.map(({ name }) => name.length)) + 2;
  const lines = [HEADINGS, ...rows].map(
    ([name, bits, key, signature, standard]) =>
      `${name.padEnd(width)}${bits.padEnd(18)}${key.padStart(14)}${signature.padStart(12)}  ${standard}`,
  );
  return report(options, { line: [...lines, '', FOOTNOTE].join('\n'), fields: { schemes: list } });
}
