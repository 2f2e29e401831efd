// The three forms of a private key (RFC 9881, section 6).
import { contentOf, type Element, membersOf, parseDer } from './asn1.ts';
import { OCTET_STRING, SEED } from './der.ts';
import { invalid } from './refusals.ts';

const copy = (element: Element | undefined, tag: number) => new Uint8Array(contentOf(element, tag));

/** Copies the parts out of PKCS#8's `privateKey` field. `description` names the key, for errors. */
export function readPrivateForm(privateKey: Element | undefined, description: string) {
  const bytes = contentOf(privateKey, OCTET_STRING);
  try {
    const form = parseDer(bytes);
    if (form.tag === SEED) return { seed: copy(form, SEED) };
    if (form.tag === OCTET_STRING) return { expanded: copy(form, OCTET_STRING) };
    const [seed, expanded] = membersOf(form, 2);
    // Checked first, or a refusal would leave a copy of the seed unwiped.
    contentOf(expanded, OCTET_STRING);
    return { seed: copy(seed, OCTET_STRING), expanded: copy(expanded, OCTET_STRING) };
  } catch {
    throw invalid(
      `Found ${description} in none of RFC 9881's forms (seed, expanded or both). If older software wrote it, convert it: openssl pkey -in old.pem -out new.pem`,
    );
  }
}
