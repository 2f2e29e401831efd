import { checkOptions, checkType, invalidArgument } from './arguments.ts';
import { type Configuration, config, DEFAULTS } from './config.ts';

const LONGEST_TIMER = 2 ** 31 - 1;

/** Absolute, so that it means the same in a worker and after the page's address changes. */
function toFolderUrl(value: unknown): string {
  const base = globalThis.document?.baseURI ?? globalThis.location?.href;
  try {
    if (typeof value === 'string' || value instanceof URL) {
      const url = new URL(value, base);
      if (/^(https?|file):$/.test(url.protocol) || !/^\w+:/.test(`${value}`)) return url.href;
    }
  } catch {
    // Refused below, like any other value that is no URL.
  }
  throw invalidArgument('constantsUrl', 'the http:, https: or file: URL of a folder', value);
}

/** Sets options for the keys that are made afterwards. An `undefined` value restores the default. */
export function configure(
  options: { [Name in keyof Configuration]?: Configuration[Name] },
  ...rest: []
): void {
  checkOptions(options ?? null, Object.keys(DEFAULTS), rest);
  const {
    simd = DEFAULTS.simd,
    constants = DEFAULTS.constants,
    constantsUrl,
    constantsTimeout = DEFAULTS.constantsTimeout,
  } = { ...config, ...options };
  checkType(simd, 'boolean', 'simd');
  if (constants !== 'fetch' && constants !== 'derive') {
    throw invalidArgument('constants', "'fetch' or 'derive'", constants);
  }
  if (
    typeof constantsTimeout !== 'number' ||
    !(constantsTimeout > 0 && constantsTimeout <= LONGEST_TIMER)
  ) {
    throw invalidArgument(
      'constantsTimeout',
      'a number of milliseconds, 1 to 2^31 - 1',
      constantsTimeout,
    );
  }
  Object.assign(config, {
    simd,
    constants,
    constantsUrl: constantsUrl === undefined ? undefined : toFolderUrl(constantsUrl),
    constantsTimeout,
  });
}
