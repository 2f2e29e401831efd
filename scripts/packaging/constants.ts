// Derives each large constant from its seed, with the wasm that ships.
import { join } from 'node:path';
import { places } from '../modules.ts';
import { deriveConstant, shippedInstance } from '../wasm/schemes.ts';
import type { Files } from './bundle.ts';

export function constantFiles(): Files {
  const files: Files = new Map();
  // A set with a constant has a module to itself.
  for (const place of places.filter(({ record }) => !record.scheme.module)) {
    const binding = shippedInstance(place);
    if (binding.layout.constant.length === 0) continue;
    files.set(join('constants', deriveConstant(place.set, binding).file), binding.layout.constant);
  }
  return files;
}
