import * as library from 'lattice-signatures';
import { bg912 } from 'lattice-signatures/bai-galbraith';
import { compositeSchemes } from 'lattice-signatures/composite';
import * as paper from 'lattice-signatures/paper';
import * as pool from 'lattice-signatures/pool';
import { falcon512 } from 'lattice-signatures/sync/falcon';
import { ml_dsa65 } from 'lattice-signatures/sync/ml-dsa';
import { scenario } from './scenario.js';
import stored from './stored.js';

// Vite copies BG's matrix only for its own entry point.
const schemes = { ...library.schemes, [bg912.name]: bg912 };

export const run = () =>
  scenario(
    { ...library, schemes },
    paper,
    { compositeSchemes, stored, sync: { falcon512, ml_dsa65 } },
    pool,
  ).catch((error) => `${error}\n${error.stack}`);
