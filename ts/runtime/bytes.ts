/** Reads every byte, since both sides may be secret. */
export function sameBytes(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  let difference = a.length ^ b.length;
  for (let i = 0; i < a.length; i++) difference |= a[i] ^ b[i];
  return difference === 0;
}

let shared: TextEncoder | undefined;

/** Made on first use, so that the package can be imported where there is none, as in Jest's jsdom. */
export function encoder(): TextEncoder {
  shared ??= new TextEncoder();
  return shared;
}

export const utf8Of = (text: string | Uint8Array) =>
  typeof text === 'string' ? encoder().encode(text) : text;
