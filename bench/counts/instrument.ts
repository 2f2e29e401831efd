// Makes a compiler's assembly count its own instructions: each basic block first adds its length
// to its function's counter. The added code is not counted, and keeps every register and flag.

interface Dialect {
  /** The instructions that may end a block. A call does not, since it comes back. */
  branch: RegExp;
  add(counter: string, length: number): string[];
}

const DIALECTS = {
  avx2: {
    branch: /^\s+(notrack\s+|rep\s+)?(j[a-z]+|retq?)\b/,
    add: (counter, length) => [
      'movq %rax, lattice_spare(%rip)',
      `movq ${counter}(%rip), %rax`,
      `leaq ${length}(%rax), %rax`,
      `movq %rax, ${counter}(%rip)`,
      'movq lattice_spare(%rip), %rax',
    ],
  },
  neon: {
    branch: /^\s+(b|br|ret|[ct]bn?z|b\.?(eq|ne|[cv][sc]|h[is]|l[eost]|g[et]|mi|pl))\b/,
    add: (counter, length) => [
      'stp x0, x1, [sp, -16]!',
      `adrp x0, ${counter}`,
      `ldr x1, [x0, :lo12:${counter}]`,
      `add x1, x1, ${length}`,
      `str x1, [x0, :lo12:${counter}]`,
      'ldp x0, x1, [sp], 16',
    ],
  },
} satisfies Record<string, Dialect>;
export type Counted = keyof typeof DIALECTS;

/** The most that one Arm instruction can add. */
const LONGEST_BLOCK = 4095;

/** Counter i, in `lattice_counters`, belongs to `functions[i]`. */
export function instrument(assembly: string, backend: Counted) {
  const { branch, add } = DIALECTS[backend];
  const functions: string[] = [];
  const lines: string[] = [];
  let block = { at: 0, length: 0 };
  function endBlock(): void {
    const counter = `lattice_counters+${8 * (functions.length - 1)}`;
    if (block.length > 0) lines[block.at] = `\t${add(counter, block.length).join('\n\t')}`;
    block = { at: 0, length: 0 };
  }
  for (const line of assembly.split('\n')) {
    const [, opened] = /^\s+\.type\s+([\w.]+), ?[@%]function/.exec(line) ?? [];
    if (opened || /^[\w.$]+:/.test(line)) endBlock();
    if (opened) functions.push(opened);
    if (/^\s+[a-z]/.test(line) && block.length++ === 0) block.at = lines.push('') - 1;
    lines.push(line);
    if (branch.test(line) || block.length === LONGEST_BLOCK) endBlock();
  }
  endBlock();
  lines.push(
    ...['.data', '.balign 8', '.globl lattice_counters, lattice_counter_count'],
    `lattice_counter_count: .quad ${functions.length}`,
    `lattice_counters: .zero ${8 * functions.length}`,
    'lattice_spare: .quad 0\n',
  );
  return { assembly: lines.join('\n'), functions };
}
