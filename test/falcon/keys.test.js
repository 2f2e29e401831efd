import { it } from 'vitest';
import { SETS } from './model.js';
import { expectSoundKeys } from './support.js';

it.each(SETS.slice(0, 2))('new keys of $name meet the specification', (set) =>
  expectSoundKeys(set, 0, 10),
);
