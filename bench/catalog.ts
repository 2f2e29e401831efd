// Every set, from the package's own lists.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Scheme, schemes } from 'lattice-signatures';
import { compositeSchemes } from 'lattice-signatures/composite';
import { paperSchemes } from 'lattice-signatures/paper';
import manifest from '../package.json' with { type: 'json' };
import { type Place, places, root } from '../scripts/modules.ts';
import { PEER_NAMES } from './worker/peers.ts';

export interface Entry extends Place {
  scheme: Scheme;
  /** It is in `schemes`. */
  main: boolean;
  /** node:crypto and crypto.subtle may have it too. */
  inRuntimes: boolean;
  /** Other npm packages have it. */
  hasPeers: boolean;
  /** Thousands of its keys take a moment to make. */
  small: boolean;
  /** A key takes seconds to make, and hundreds of megabytes. */
  large: boolean;
  /** The file in dist/constants that has its large constant, if it needs one. */
  constantFile?: string;
  /** The narrowest entry point that has it, and the name that it goes by there. */
  entry: string;
  binding: string;
}

const ENTRY_POINTS = Object.entries(manifest.exports)
  .filter(([, target]) => typeof target === 'object' && target.types.includes('/schemes/'))
  .map(([path]) => path.slice(2));

const homes = new Map<unknown, { entry: string; binding: string }>();
for (const entry of ENTRY_POINTS) {
  const specifier = `lattice-signatures/${entry}`;
  for (const [binding, value] of Object.entries(await import(specifier))) {
    homes.set(value, { entry, binding });
  }
}

const constants = readdirSync(join(root, 'dist/constants'));
const all: Record<string, Scheme> = { ...schemes, ...paperSchemes };

export const catalog: Entry[] = places.map((place) => {
  const scheme = all[place.set];
  return {
    ...place,
    scheme,
    main: place.set in schemes,
    inRuntimes: scheme.security.standard === 'FIPS 204',
    hasPeers: place.set in PEER_NAMES,
    small: scheme.sizes.publicKey < 1e4,
    large: scheme.sizes.publicKey > 1e7,
    constantFile: constants.find((file) => file.slice(0, file.lastIndexOf('-')) === place.set),
    ...(homes.get(scheme) ?? { entry: 'paper', binding: 'paperSchemes' }),
  };
});

/** These have no wasm of their own, and so are not in the catalog. */
export const COMPOSITES = Object.keys(compositeSchemes);

/** The sets that a word of the command line names: `composite`, or the start of their names. */
export const compositesMatching = (word: string) =>
  COMPOSITES.filter(
    (name) => /^composite$/i.test(word) || name.toLowerCase().startsWith(word.toLowerCase()),
  );

/** The sets whose names contain one of the words, in any case. */
export function setsMatching(words: string[]): Entry[] {
  const matches = (word: string) => {
    const names = catalog.map(({ set }) => set.toLowerCase());
    const wanted = word.toLowerCase();
    // A whole name means that set alone: GLP-I is not GLP-II.
    const exact = names.includes(wanted);
    const found = catalog.filter((_, i) =>
      exact ? names[i] === wanted : names[i].includes(wanted),
    );
    if (found.length > 0) return found;
    throw new Error(`No set matches "${word}". The sets: ${catalog.map((e) => e.set).join(', ')}.`);
  };
  const chosen = new Set(words.flatMap(matches));
  return catalog.filter((entry) => chosen.has(entry));
}
