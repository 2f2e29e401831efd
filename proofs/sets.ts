// The sets that the proofs of arithmetic run for. They come from the records, so a new one is in.
import { places } from '../scripts/modules.ts';

export interface ProvedSet {
  name: string;
  module: string;
  /** In its module's SET_TABLE. */
  index: number;
  /** By their names in the C. */
  parameters: Record<string, number>;
}

const setsOf = (folder: string): ProvedSet[] =>
  places
    .filter(({ module }) => module.source.startsWith(`schemes/${folder}`))
    .map(({ set, record, module, index }) => {
      const { constants, row } = record.scheme.derive();
      return { name: set, module: module.name, index, parameters: { ...constants, ...row } };
    });

export const ML_DSA = setsOf('ml-dsa');
export const FALCON = setsOf('falcon');
export const GLP = setsOf('glp');
export const TESLA = setsOf('tesla');
export const WITH_NTT = setsOf('').filter(({ parameters }) => 'ROOT' in parameters);

/** The first set with each combination of these parameters. */
export const distinct = (sets: ProvedSet[], ...names: string[]) =>
  sets.filter(
    (set) =>
      set ===
      sets.find(({ parameters }) =>
        names.every((name) => parameters[name] === set.parameters[name]),
      ),
  );
