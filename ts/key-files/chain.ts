// Finds the end of a chain of certificates, by their names alone. No signature is checked.
import { sameBytes } from '../runtime/bytes.ts';
import { contentOf, parseDer } from './asn1.ts';
import { certificateFields } from './containers.ts';
import { SEQUENCE } from './der.ts';
import { checkContainerSize } from './limits.ts';
import { ambiguous } from './refusals.ts';

export function linkOf(der: Uint8Array) {
  checkContainerSize(der.length);
  const { issuer, subject } = certificateFields(parseDer(der));
  return { der, issuer: contentOf(issuer, SEQUENCE), subject: contentOf(subject, SEQUENCE) };
}

export type Link = ReturnType<typeof linkOf>;

const issued = (parent: Link, child: Link) =>
  parent !== child && sameBytes(parent.subject, child.issuer);

/** Self-signed certificates of one name, as after a change of keys, are not each other's issuers. */
export const isIssuer = (link: Link, links: Link[]) =>
  links.some((child) => issued(link, child) && !sameBytes(child.issuer, child.subject));

/** The certificate that issued none of the others, and from which all of them can be reached. */
export function leafOf(certificates: Uint8Array[]): Uint8Array {
  const links = certificates
    .filter((der, index) => certificates.findIndex((other) => sameBytes(der, other)) === index)
    .map(linkOf);
  const leaf = links.find((link) => !links.some((child) => issued(link, child)));
  const chain = new Set(leaf ? [leaf] : []);
  for (const child of chain) {
    for (const link of links) if (issued(link, child)) chain.add(link);
  }
  if (leaf && chain.size === links.length) return leaf.der;
  throw ambiguous(links.length, 'certificates that do not form one chain');
}
