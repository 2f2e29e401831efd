import { describeKernels } from './suite.js';

// Both Bai–Galbraith sets have the same q and d. One sweeps them in full, on the backend that ships.
describeKernels((backend, name) => (backend === 'simd128' && name === 'bg-532' ? 1 : 64));
