import * as library from 'lattice-signatures';
import { compositeSchemes } from 'lattice-signatures/composite';
import * as paper from 'lattice-signatures/paper';
import { falcon512 } from 'lattice-signatures/sync/falcon';
import { ml_dsa65 } from 'lattice-signatures/sync/ml-dsa';
import { scenario } from './scenario.js';
import stored from './stored.js';

export default {
  fetch: async () =>
    Response.json(
      await scenario(library, paper, { compositeSchemes, stored, sync: { falcon512, ml_dsa65 } }),
    ),
};
