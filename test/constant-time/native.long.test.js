import { describeMemcheck } from './memcheck.js';
import { allSets } from './shipped.js';

// The largest matrices take too long under Valgrind. They run the same code as the smaller ones.
describeMemcheck(
  allSets.filter((set) => !/^GPV-Matrix-(384|512|1024|Stat)/.test(set)),
  10,
);
