// Loaded on first use, as one file.
export { compositeSchemes } from '../composite/index.ts';
export { compositeKeyOf } from '../composite/scheme.ts';
export { paperSchemes } from '../schemes/paper.ts';
