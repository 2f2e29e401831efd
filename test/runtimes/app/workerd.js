import * as library from 'lattice-signatures';
import { compositeSchemes } from 'lattice-signatures/composite';
import * as paper from 'lattice-signatures/paper';
import { scenario } from './scenario.js';
import stored from './stored.js';

export default {
  fetch: async () => Response.json(await scenario(library, paper, { compositeSchemes, stored })),
};
