// The worker in Node, which can also profile itself and tell its memory.
import { onProcessor } from '../on-processor.ts';
import type { Operation } from '../record.ts';
import { importNoble } from './peers.ts';
import { answer, createService, type Request } from './service.ts';

const common = createService(
  (entry) => import(entry === 'index' ? 'lattice-signatures' : `lattice-signatures/${entry}`),
  async () => (await import('./others.ts')).others,
  onProcessor,
);

const service = {
  ...common,

  /** Has every set load this file, which is the package's module with its functions' names. */
  useNamed(path: string) {
    const { compile } = WebAssembly;
    WebAssembly.compile = () => compile(process.getBuiltinModule('node:fs').readFileSync(path));
  },

  profile: async (operation: Operation, count: number) =>
    (await import('./profile.ts')).profile(() => common.time(operation, count)),

  /** What `start` times, in noble. */
  async startNoble(set: string) {
    const began = performance.now();
    const scheme = await importNoble(set);
    scheme.sign(new TextEncoder().encode('hello'), scheme.keygen().secretKey);
    return { seconds: (performance.now() - began) / 1000 };
  },

  /** Linux counts a parent's memory in its child's maxRSS, and so is asked for VmHWM. */
  peakBytes() {
    if (process.platform !== 'linux') return 1024 * process.resourceUsage().maxRSS;
    const status = process.getBuiltinModule('node:fs').readFileSync('/proc/self/status', 'utf8');
    return 1024 * Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]);
  },
};
export type NodeService = typeof service;

process.on('message', async (request: Request) => process.send?.(await answer(service, request)));
process.on('disconnect', () => process.exit());
