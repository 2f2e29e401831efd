import { serve } from './service.ts';

// This runs as a script without a file, which has neither `import` nor, for certain, `require`.
const { parentPort } = process.getBuiltinModule('node:worker_threads');
parentPort?.on('message', serve(parentPort));
