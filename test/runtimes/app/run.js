import * as library from 'lattice-signatures';
import { compositeSchemes } from 'lattice-signatures/composite';
import * as paper from 'lattice-signatures/paper';
import * as pool from 'lattice-signatures/pool';
import { scenario } from './scenario.js';
import stored from './stored.js';

export const run = () =>
  scenario(library, paper, { compositeSchemes, stored }, pool).catch(
    (error) => `${error}\n${error.stack}`,
  );
