import { compositeSchemes } from './node_modules/lattice-signatures/dist/composite.js';
import * as library from './node_modules/lattice-signatures/dist/index.js';
import * as paper from './node_modules/lattice-signatures/dist/paper.js';
import * as pool from './node_modules/lattice-signatures/dist/pool.js';
import { falcon512 } from './node_modules/lattice-signatures/dist/sync-falcon.js';
import { ml_dsa65 } from './node_modules/lattice-signatures/dist/sync-ml-dsa.js';
import { scenario } from './scenario.js';
import stored from './stored.js';

const result = scenario(
  library,
  paper,
  { compositeSchemes, stored, sync: { falcon512, ml_dsa65 } },
  pool,
).catch((error) => `${error}`);
globalThis.results = Promise.all([result]);
