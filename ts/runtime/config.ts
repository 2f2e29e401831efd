export interface Configuration {
  /** `false` makes later keys use the scalar build. */
  simd: boolean;
  /** `'derive'` computes large constants from their seeds, and never reads or fetches them. */
  constants: 'fetch' | 'derive';
  /** The folder that large constants are fetched from, instead of the package's own. */
  constantsUrl: string | URL | undefined;
  /** A key waits this many milliseconds for a copy of a large constant, and then derives it. */
  constantsTimeout: number;
}

export const DEFAULTS: Readonly<Configuration> = {
  simd: true,
  constants: 'fetch',
  constantsUrl: undefined,
  constantsTimeout: 800,
};

export const config: Configuration = { ...DEFAULTS };
