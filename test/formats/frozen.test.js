import { it } from 'vitest';
import { expectToOpen, others } from './stored.js';

it.each(others)('$name opens its stored key and signature', expectToOpen);
