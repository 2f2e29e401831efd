import { it } from 'vitest';
import { signHonestly } from './honest.js';

it.each([
  ['GLP-1024', 20_000],
  ['GLP-I', 60_000],
  ['GLP-II', 20_000],
  ['BG-912', 600],
  ['BG-532', 2000],
  ['ring-TESLA-1024', 5000],
  ['ring-TESLA-I', 5000],
  ['ring-TESLA-II', 5000],
])('%s: %i honest signatures verify, after the expected attempts', signHonestly);
