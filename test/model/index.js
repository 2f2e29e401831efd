import { GLP_SETS, glpModel } from './glp.js';
import { TESLA_SETS, teslaModel } from './tesla.js';

const glpNames = Object.keys(GLP_SETS);
export const teslaNames = Object.keys(TESLA_SETS);
export const modelNames = [...glpNames, ...teslaNames];

export const modelOf = (name) => (name in GLP_SETS ? glpModel(name) : teslaModel(name));
