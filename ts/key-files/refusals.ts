// No message here or in the callers quotes the file, which may hold a secret.
import { LatticeError } from '../runtime/errors.ts';

export const invalidKey = (message: string) => new LatticeError('INVALID_KEY', message);

export const damaged = (how: string) =>
  invalidKey(`The key file is damaged: ${how}. Copy it again from its source.`);

export const cutShort = (how: string) =>
  invalidKey(`The key file is cut short: ${how}. Copy the whole of it again.`);

export const notAKey = (found: string, mend = 'Give a key as PEM, DER or JWK') =>
  invalidKey(`Expected a key, but found ${found}. ${mend}.`);

export const ambiguous = (
  count: number,
  things: string,
  mend = 'Keep only the one that you mean',
) => invalidKey(`The key file holds ${count} ${things}. ${mend}.`);

export const foreign = (found: string) =>
  new LatticeError(
    'WRONG_SCHEME',
    `Found ${found}, which is not a key of a lattice signature scheme and cannot be turned into one. Generate a new key pair.`,
  );

export const wrongPassphrase = () =>
  new LatticeError(
    'WRONG_PASSPHRASE',
    'The passphrase is wrong, or the encrypted key is damaged. Check the passphrase.',
  );
