// node workload.js HELPERS MODULE [SET KEY [generate]]: compiles two wasm files. Given a set and a
// private key of it, it then uses MODULE through the package, so that V8 optimises what is hot.
// It must not touch process.stdout: that makes a pipe non-blocking, and V8 then drops some output.
import { createCipheriv } from 'node:crypto';
import { readFileSync } from 'node:fs';

const [helpers, file, set, key, generate] = process.argv.slice(2);
const [helpersModule, module] = [helpers, file].map(
  (path) => new WebAssembly.Module(readFileSync(path)),
);

if (set) {
  // Of the two compilers only TurboFan calls C for this, and so shows where that function is.
  const { exports } = new WebAssembly.Instance(helpersModule);
  for (let i = 0; i < 100_000; i++) exports['i32.ctz'](i);

  let used = false;
  WebAssembly.compile = async () => {
    used = true;
    return module;
  };
  // What V8 inlines depends on how often each call ran, so the runs must be the same each time.
  const stream = createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16));
  crypto.getRandomValues = (bytes) => {
    bytes.set(stream.update(Buffer.alloc(bytes.length)));
    return bytes;
  };
  const scheme = (await import('lattice-signatures')).schemes[set];
  for (let round = 0; round < 4; round++) {
    if (generate) await scheme.generateKeyPair();
    const privateKey = await scheme.importPrivateKey(Buffer.from(key, 'hex'));
    for (let i = 0; i < 16; i++) privateKey.sign(`message ${i}`);
  }
  if (!used) throw new Error('The package ran its own module');
}
