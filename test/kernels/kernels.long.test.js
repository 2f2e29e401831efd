import { describeKernels } from './suite.js';

// These have the modulus and rounding of GLP-I and of BG-532.
const TWINS = ['glp-i-basic', 'bg-912'];

// A full sweep takes minutes on the scalar and the emulated backend, so they sample.
const SLOW = ['scalar', 'neon'];

describeKernels((backend, name) => (SLOW.includes(backend) || TWINS.includes(name) ? 8 : 1));
