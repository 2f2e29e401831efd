// The identity of a build, which goes into Falcon's salt: wasm-src/schemes/falcon/hashing.h says why.
import { createHash } from 'node:crypto';

/** What the compiler is given for BUILD_ID. It is as long as a SHA-256. */
export const PLACEHOLDER = 'to-be-replaced-by-hash-of-build.';

/** Writes the hash of compiled code over the placeholder in it, if it has one. */
export function writeBuildId<Code extends Buffer>(code: Code): Code {
  const id = createHash('sha256').update(code).digest();
  for (let at = code.indexOf(PLACEHOLDER); at >= 0; at = code.indexOf(PLACEHOLDER, at)) {
    id.copy(code, at);
  }
  return code;
}
