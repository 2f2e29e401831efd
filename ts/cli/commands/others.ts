// Every command but verify, loaded on first use as one file.
export { convert } from './convert.ts';
export { fingerprint } from './fingerprint.ts';
export { keygen } from './keygen.ts';
export { pubkey } from './pubkey.ts';
export { listSchemes } from './schemes.ts';
export { sign } from './sign.ts';
