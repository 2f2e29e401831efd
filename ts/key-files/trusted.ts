// OpenSSL's TRUSTED CERTIFICATE: a certificate, and then perhaps the uses that its holder trusts
// and rejects.
import { contentOf, membersOf, parseDer } from './asn1.ts';
import { element, join, OID, SEQUENCE } from './der.ts';
import { checkContainerSize } from './limits.ts';
import { dotted } from './oids.ts';
import { invalidKey } from './refusals.ts';
import type { Element } from './types.ts';

const [TRUSTED, REJECTED] = [SEQUENCE, 0xa0];
const ANY_USE = '2.5.29.37.0';

/** Trust stores keep a distrusted certificate in this form too. */
function checkSettings(settings: Element[]): void {
  const [trusted, rejected] = [TRUSTED, REJECTED].map((kind) =>
    (settings.find(({ tag }) => tag === kind)?.members ?? []).map((use) =>
      dotted(contentOf(use, OID)),
    ),
  );
  if (rejected.includes(ANY_USE) || (rejected.length > 0 && trusted.length === 0)) {
    throw invalidKey(
      'The certificate is marked as rejected, and is trusted for no use. Remove it, or clear the mark: openssl x509 -clrreject',
    );
  }
}

/** Wipes `bytes`, which may be a private key under the wrong label. */
export function withoutSettings(bytes: Uint8Array): Uint8Array {
  let both: Uint8Array | undefined;
  try {
    checkContainerSize(bytes.length);
    both = join(element(SEQUENCE, bytes));
    const [certificate, settings] = membersOf(parseDer(both), 2);
    if (settings) checkSettings(membersOf(settings, 5));
    return join(element(SEQUENCE, contentOf(certificate, SEQUENCE)));
  } finally {
    bytes.fill(0);
    both?.fill(0);
  }
}
