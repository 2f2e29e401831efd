// Fresh memory costs a page fault every 4 kB, a fifth of the time to verify what is on the page. So
// workers hand buffers back, and they are used again until the garbage collector takes them.
const spares: WeakRef<ArrayBuffer>[][] = [];
// Handing buffers about brings collections on, so the first few are kept from it.
const held = new Set<ArrayBuffer>();
let heldBytes = 0;
const MOST_HELD_BYTES = 1 << 24;
const LEAST_SPARE_BITS = 14;
const MOST_SPARE_BITS = 23;

/** At least `room` bytes. Those of a size worth keeping are rounded up to a power of two. */
export function bufferFor(room: number): ArrayBuffer {
  const bits = Math.ceil(Math.log2(room));
  if (bits < LEAST_SPARE_BITS || bits > MOST_SPARE_BITS) return new ArrayBuffer(room);
  for (let spare = spares[bits]?.pop(); spare; spare = spares[bits].pop()) {
    const buffer = spare.deref();
    if (!buffer) continue;
    if (held.delete(buffer)) heldBytes -= buffer.byteLength;
    return buffer;
  }
  return new ArrayBuffer(2 ** bits);
}

export function recycle(buffer: ArrayBuffer): void {
  const bits = Math.log2(buffer.byteLength);
  if (!Number.isInteger(bits) || bits < LEAST_SPARE_BITS || bits > MOST_SPARE_BITS) return;
  spares[bits] ??= [];
  spares[bits].push(new WeakRef(buffer));
  if (heldBytes + buffer.byteLength > MOST_HELD_BYTES) return;
  held.add(buffer);
  heldBytes += buffer.byteLength;
}

export function releaseSpares(): void {
  held.clear();
  heldBytes = 0;
}
