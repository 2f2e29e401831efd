// npm run build:native [-- MODULE...]: builds build/native/MODULE.BACKEND, for every backend that
// this machine can run.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { modulesNamed, root } from './modules.ts';
import { buildNative, missingFor, NATIVE_BACKENDS, type NativeBackend, TIMING } from './native.ts';

const wanted = modulesNamed(process.argv.slice(2));
const backends = (Object.keys(NATIVE_BACKENDS) as NativeBackend[]).filter((backend) => {
  const missing = missingFor(backend);
  if (missing) console.error(`Leaving out ${backend}, which needs ${missing}.`);
  return !missing;
});
if (backends.length === 0) process.exit(1);

for (const module of wanted) {
  await Promise.all(
    backends.map(async (backend) => {
      const { path, emulated } = await buildNative(module, backend, { main: TIMING });
      const file = `build/native/${module.name}.${backend}`;
      copyFileSync(path, join(root, file));
      console.log(`built ${file}${emulated ? ' (run it with qemu-aarch64)' : ''}`);
    }),
  );
}
