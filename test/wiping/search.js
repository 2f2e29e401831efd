// Looks for many short pieces in one pass over a memory that may be hundreds of megabytes long.

const FILTER_BITS = 20;
const slotOf = (word) => Math.imul(word, 0x9e3779b1) >>> (32 - FILTER_BITS);

/** Wherever a piece lies, one of these offsets into it is aligned. They avoid zero, which abounds. */
const anchorsOf = (piece) =>
  [0, 1, 2, 3].map((offset) => {
    while (piece.readInt32LE(offset) === 0 && offset + 8 <= piece.length) offset += 4;
    return offset;
  });

/** Those of the `{ piece }` objects whose piece is somewhere in `buffer`. */
export function search(buffer, wanted) {
  const filter = new Uint8Array(1 << FILTER_BITS);
  const byWord = new Map();
  for (const item of wanted) {
    for (const offset of anchorsOf(item.piece)) {
      const word = item.piece.readInt32LE(offset);
      filter[slotOf(word)] = 1;
      byWord.set(word, [...(byWord.get(word) ?? []), { item, offset }]);
    }
  }
  const found = new Set();
  const bytes = Buffer.from(buffer);
  const words = new Int32Array(buffer);
  for (let i = 0; i < words.length; i++) {
    if (!filter[slotOf(words[i])]) continue;
    for (const { item, offset } of byWord.get(words[i]) ?? []) {
      const start = 4 * i - offset;
      if (item.piece.equals(bytes.subarray(start, start + item.piece.length))) found.add(item);
    }
  }
  return [...found];
}
