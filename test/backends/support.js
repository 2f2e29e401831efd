import { places } from '../../scripts/modules.ts';
import { missingFor } from '../../scripts/native.ts';
import { storedAnswers } from '../known-answers/answers.ts';
import { condition } from '../support/needs.js';

const answers = storedAnswers();

/** Every set, with its stored answers. */
export const sets = places.map((place) => ({ ...place, ...answers[place.set] }));

/** The largest GPV-Matrix sets, where a scalar or emulated key takes from seconds to minutes. */
export const largest = sets.filter(({ full }) => !full);
export const others = sets.filter(({ full }) => full);

export const canBuild = (backend) => condition(!missingFor(backend), missingFor(backend));

/** The vector backend that this processor runs itself. */
export const hostBackend = process.arch === 'arm64' ? 'neon' : 'avx2';
