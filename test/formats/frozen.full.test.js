import { it } from 'vitest';
import { expectToOpen, large } from './stored.js';

it.each(large)('$name opens its stored key and signature', expectToOpen);
