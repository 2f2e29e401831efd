import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { root } from '../../scripts/modules.ts';
import { describeNeeding } from '../support/needs.js';
import { describeMemcheck, memcheck, needs } from './memcheck.js';
import { moduleOf } from './shipped.js';

describeMemcheck(
  [
    ...['GLP-1024', 'ring-TESLA-1024', 'BG-532', 'ML-DSA-44', 'ML-DSA-65', 'ML-DSA-87'],
    ...[
      'GPV-Ring-128-24',
      'GPV-Ring-Stat-512-24',
      'GPV-Matrix-128-24',
      'Falcon-512',
      'Falcon-padded-1024',
    ],
  ],
  3,
);

const PLANTED = `
static volatile uint32_t sink, three = 3, table[256];
static volatile double real_sink;
typedef double two_reals __attribute__((vector_size(16)));
static volatile two_reals pair_sink = {3, 3};
KERNEL void planted_branch(uint32_t x) { if (x & 1) sink++; }
KERNEL void planted_address(uint32_t x) { sink = table[x & 255]; }
KERNEL void planted_dividend(uint32_t x) { sink = x / three; }
KERNEL void planted_divisor(uint32_t x) { sink = (uint32_t)(-1000 % (int64_t)(x + 1)); }
KERNEL void planted_quotient(uint32_t x) { real_sink = 1.0 / x; }
KERNEL void planted_quotients(uint32_t x) { pair_sink = (two_reals){1, x} / pair_sink; }
KERNEL void planted_root(uint32_t x) { real_sink = __builtin_sqrt(x); }
`;
const LEAKS = PLANTED.match(/planted_\w+/g);

describeNeeding(needs, 'the check under Valgrind', () => {
  it.each(['scalar', 'avx2'])('finds leaks planted in a copy of the C, %s', async (backend) => {
    const copy = join(root, 'build/planted-leaks');
    cpSync(join(root, 'wasm-src'), copy, { recursive: true });
    const header = join(copy, 'base/secret.h');
    const calls = LEAKS.map((name) => `${name}(value);`).join(' ');
    const text = readFileSync(header, 'utf8');
    writeFileSync(header, text.replace(/^INLINE uint32_t declassified.*/m, `${PLANTED}$&${calls}`));

    const source = join(copy, moduleOf('GLP-I').source);
    const report = await memcheck('GLP-I', backend, 1, source).catch((error) => error.stdout);
    expect(new Set(report.match(/planted_[a-z]+/g))).toEqual(new Set(LEAKS));
  });
});
