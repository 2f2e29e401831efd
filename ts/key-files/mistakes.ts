// Names text that is no key file. Which import was called is not known here, so no mend names one.
import { notAKey } from './refusals.ts';

const DECODE = 'A raw key has to be decoded to bytes first';

/** What people give in place of a key, by how it starts: the pattern, its name and the mend. */
const MISTAKES: [RegExp, string, string?][] = [
  [/^$/, 'nothing', 'Check that the file or variable is not empty'],
  [/^(undefined|null|\[object \w+\])$/, 'the text of an unset or unconverted variable'],
  [
    /^((ssh|ecdsa-sha2|sk)-\S+ |---- BEGIN SSH2)/,
    'an SSH key',
    "This package does not read OpenSSH's format",
  ],
  [/BEGIN\s.{0,40}KEY/, 'a damaged PEM header', 'It needs five plain hyphens on each side'],
  [/^LS0tLS1CRUdJT/, 'a PEM file encoded in base64 once more', 'Decode it first'],
  [/^[{[]\s*["{}\]]/, 'JSON with no "kty" member'],
  [/^eyJ[\w-]+\./, 'a token'],
  [/^eyJ.{48}/, 'JSON in base64', 'Decode it first'],
  [/^<(!doctype|html|\?xml)/i, 'an HTML or XML page', 'Check the address that it came from'],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer', 'Run git lfs pull'],
  [/^.{1,255}\.(pem|der|key|pub|priv|jwk|json|crt)$/, 'a file name', "Give the file's contents"],
  [/^["']?(0x)?[\da-f][\da-f\s:]{63,}["']?$/i, 'hexadecimal text that is no key file', DECODE],
  [/^["']?[\w+/-]{40}[\w\s+/=\\-]*["']?$/, 'base64 text that is no key file', DECODE],
];

export function refuseText(text: string, size: number): never {
  const start = text.trim().slice(0, 1024);
  const [, found, mend] = MISTAKES.find(([pattern]) => pattern.test(start)) ?? [];
  if (found) throw notAKey(found, mend);
  throw notAKey(`${size} bytes that are not PEM, DER or JWK`, 'Check that it is the right file');
}
