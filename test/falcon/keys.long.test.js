import { it } from 'vitest';
import { range, SETS } from './model.js';
import { expectSoundKeys } from './support.js';

const thousands = [...range(10, (i) => [SETS[0], 1000 * i]), [SETS[1], 0]];

it.each(thousands.map(([set, first]) => ({ ...set, first })))(
  '1,000 keys of $name, from number $first, meet the specification',
  (set) => expectSoundKeys(set, set.first, 1000),
);
