// The counters, against what qemu sees the plain code execute. No count is judged.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { countSets } from '../../bench/counts/count.ts';
import { instrument } from '../../bench/counts/instrument.ts';
import { places } from '../../scripts/modules.ts';
import { compile, compilerFor } from '../../scripts/native.ts';
import { canBuild } from '../backends/support.js';
import { inScratchFolder } from '../kernels/wasm.js';
import { describeNeeding } from '../support/needs.js';
import { run } from '../support/process.js';

const QEMU = {
  neon: process.env.LATTICE_QEMU_AARCH64 ?? 'qemu-aarch64',
  avx2: 'qemu-x86_64',
};

const MAIN = `#include <stdio.h>
extern unsigned long lattice_counters[] __attribute__((weak));
unsigned walk(unsigned);
int main(void) { unsigned x = walk(27); printf("%u %lu", x, lattice_counters ? lattice_counters[0] : 0); }`;

// Loops, branches both ways, and flags that live from one block to the next.
const WALK = `unsigned walk(unsigned x) {
  unsigned sum = 0;
  for (; x != 1; x = x & 1 ? 3 * x + 1 : x / 2) {
    if (x > 1000) { __asm__ volatile(""); sum += x; } else if (x < 1000) { __asm__ volatile(""); sum ^= x * x; }
    if (x & 64) for (unsigned i = 0; i < x % 5; i++) __asm__ volatile("" : "+r"(sum));
  }
  return sum;
}`;

describeNeeding([canBuild('neon'), canBuild('avx2')], 'counting instructions', () => {
  it.each(['neon', 'avx2'])('on %s gives what single steps give', (backend) =>
    inScratchFolder(async (folder) => {
      const [main, walk, counting, program] = ['main.c', 'walk.c', 'walk.s', 'program'].map(
        (name) => join(folder, name),
      );
      const compiler = compilerFor(backend);
      writeFileSync(main, MAIN);
      writeFileSync(walk, WALK);
      // Padding between blocks is the assembler's, and is not counted.
      const flags = ['-fno-align-loops', '-fno-align-jumps', '-fno-align-labels'];
      const plain = await compile(walk, { backend, compiler, flags }, 's');
      writeFileSync(counting, instrument(readFileSync(plain, 'utf8'), backend).assembly);
      async function emulate(assembly, ...options) {
        await run(compiler, ['-static', main, assembly, '-o', program]);
        return spawnSync(QEMU[backend], [...options, program], {
          encoding: 'utf8',
          maxBuffer: 1e9,
        });
      }
      const oneByOne = /-one-insn-per-tb/.test(spawnSync(QEMU[backend], ['-h']).stdout)
        ? '-one-insn-per-tb'
        : '-singlestep';
      const traced = await emulate(plain, oneByOne, '-d', 'exec,nochain');
      const steps = traced.stderr.match(/ walk$/gm).length;
      expect(steps).toBeGreaterThan(1000);
      expect((await emulate(counting)).stdout).toBe(`${traced.stdout.split(' ')[0]} ${steps}`);
    }),
  );

  it('gives the same counts on every run', async () => {
    const count = () => countSets(places.slice(0, 1), () => {});
    const counts = await count();
    const { sign, verify } = counts[places[0].set];
    expect(Math.min(sign.neon, sign.avx2)).toBeGreaterThan(Math.max(verify.neon, verify.avx2));
    expect(await count()).toEqual(counts);
  });
});
