// What a proof is, and how it is run on the sources and on a copy with a planted fault.
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../modules.ts';

/** A mistake that a proof must find. */
export interface Fault {
  name: string;
  /** From wasm-src. */
  file: string;
  /** Text that occurs once in the file, and what takes its place. */
  from: string;
  to: string;
  /** One of the failures must match this, so that the proof fails for the right reason. */
  finds: RegExp;
}

export interface Proof {
  /** Such as `decoders/ML-DSA-44/signature`. */
  name: string;
  /**
   * Gives what does not hold, and throws if it cannot tell. `tree` has the folders wasm-src and
   * proofs, and `scratch` is an empty folder.
   */
  check(tree: string, scratch: string): Promise<string[]>;
  faults?: Fault[];
}

export function replaceOnce(text: string, from: string, to: string): string {
  const parts = text.split(from);
  if (parts.length !== 2) throw new Error(`"${from}" occurs ${parts.length - 1} times, not once.`);
  return parts.join(to);
}

async function plant({ file, from, to }: Fault, tree: string): Promise<string> {
  for (const folder of ['wasm-src', 'proofs']) {
    await cp(join(root, folder), join(tree, folder), { recursive: true });
  }
  const path = join(tree, 'wasm-src', file);
  await writeFile(path, replaceOnce(await readFile(path, 'utf8'), from, to));
  return tree;
}

/** Throws unless the proof holds or, given a fault, finds it. */
export async function run(proof: Proof, fault?: Fault): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'lattice-proof-'));
  try {
    const tree = fault ? await plant(fault, join(folder, 'tree')) : root;
    const failures = await proof.check(tree, await mkdtemp(join(folder, 'scratch-')));
    if (fault && !failures.some((failure) => fault.finds.test(failure))) {
      throw new Error([`No failure matches ${fault.finds}.`, ...failures].join('\n'));
    }
    if (!fault && failures.length > 0) throw new Error(failures.join('\n'));
  } finally {
    await rm(folder, { recursive: true });
  }
}
