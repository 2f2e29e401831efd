// The parts of a run, which --only chooses among.
export const GROUPS = {
  node: 'our wasm in Node: key objects, raw keys, batches, presigning and composites',
  builds: 'our scalar and native builds, beside our wasm',
  native: "other people's native code, beside our wasm; needs cargo",
  packages: 'other npm packages and node:crypto, beside our wasm and /sync',
  interfaces: 'streams and /webcrypto',
  pool: 'two workers, beside one thread',
  command: 'lattice-sign, beside sha256sum and openssl',
  start: 'from the import to the first signature, with memory and page weight',
  profile: "each kernel's share of a call",
  chromium: 'our wasm in Chromium, beside its crypto.subtle',
  firefox: 'the same in Firefox',
  webkit: 'the same in WebKit',
} as const;
export type Group = keyof typeof GROUPS;
