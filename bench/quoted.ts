// The papers' own figures. They are quoted, and from other hardware.
type Figures = [keygen: number | undefined, sign: number, verify: number];

export interface Quote {
  unit: 'cycles' | 'ms';
  figures: Figures;
  /** The same software, as its authors later improved it. */
  improved?: Figures;
}

export const QUOTED_SOURCES = [
  "GLP-I: Güneysu, Oder, Pöppelmann and Schwabe (2013), on a Core i5-3210M; the improved figures are in the BG paper's Table 3 and the ring-TESLA paper's Table 2",
  'BG-532: Dagdelen et al., Table 3, on a Core i7-4770K',
  'ring-TESLA: Akleylek et al. (2016), Table 2, on a Core i7-5820K',
  'GPV: El Bansarkhani and Buchmann (2013), Table 2, on an Opteron 8356',
];

/** Ring and matrix: their times, and then their public keys, private keys and signatures in KiB. */
// biome-ignore format: as the paper's table
const GPV: Record<string, [Figures, Figures, number[], number[]]> = {
  '128-24':  [[277, 5, 0.6],   [984, 9, 1.4],      [9.4, 4.4, 5.8],     [1200, 528, 5.3]],
  '128-27':  [[317, 6, 0.7],   [1108, 11, 1.7],    [11.8, 5.0, 6.5],    [1512, 594, 5.9]],
  '256-24':  [[1070, 12, 1.5], [5148, 30, 5],      [18.8, 9.8, 12.5],   [4800, 2304, 11.4]],
  '256-27':  [[1144, 14, 1.7], [5728, 36, 6],      [23.6, 11.0, 14.1],  [6048, 2592, 12.8]],
  '512-24':  [[4562, 27, 3],   [28449, 103, 18],   [37.5, 21.3, 26.8],  [19200, 9984, 24.5]],
  '512-27':  [[5354, 31, 4],   [30458, 125, 21],   [47.3, 23.9, 30.1],  [24192, 11232, 27.4]],
  '512-29':  [[5732, 35, 5],   [34607, 136, 22],   [54.4, 25.7, 32.2],  [27840, 12064, 29.4]],
  '1024-27': [[28074, 74, 10], [172570, 478, 97],  [94.5, 51.7, 63.8],  [96768, 48384, 58.5]],
  '1024-29': [[30881, 81, 11], [198620, 518, 102], [108.8, 55.5, 68.4], [111360, 51968, 62.7]],
};

export const QUOTED: Record<string, Quote | undefined> = {
  'GLP-I': {
    unit: 'cycles',
    figures: [31140, 634988, 45036],
    improved: [undefined, 452223, 34004],
  },
  'BG-532': { unit: 'cycles', figures: [undefined, 1203924, 335072] },
  'ring-TESLA-I': { unit: 'cycles', figures: [undefined, 370880, 94124] },
  'ring-TESLA-II': { unit: 'cycles', figures: [undefined, 510981, 167791] },
};

export const SIZED = ['public key', 'private key', 'signature'] as const;
/** In bytes. GPV's paper writes kB for KiB, and Dagdelen et al. write Mb for MiB. */
export const SIZE_UNITS = { bits: 1 / 8, B: 1, KiB: 2 ** 10, MiB: 2 ** 20 };
export type Size = [amount: number, unit: keyof typeof SIZE_UNITS];

const all = (unit: Size[1], ...amounts: number[]) => amounts.map((amount): Size => [amount, unit]);

/** For each place in the papers that gives them, the sizes in the order of SIZED. */
export const QUOTED_SIZES: Record<string, Record<string, Size[]> | undefined> = {
  'GLP-I': {
    '2012, §3.4': all('bits', 11776, 1624, 8954),
    '2013, Table 2': all('B', 1536, 256, 1184),
  },
  'GLP-II': { '2012, Table 1': all('bits', 25000, 3250, 18800) },
  'BG-532': { 'Table 1': [...all('MiB', 1.54, 0.87), [11960, 'bits']] },
  'ring-TESLA-I': { 'Table 1': all('B', 3072, 1728, 1418), 'Table 2': all('B', 3072, 1728, 1568) },
  'ring-TESLA-II': { 'Table 1': all('B', 3328, 1920, 1488), 'Table 2': all('B', 3328, 1920, 1568) },
};

/** The share of attempts at signing that succeed, in the form that each Table 1 gives it. */
export const QUOTED_RATES: Record<string, string | undefined> = {
  'GLP-I': '1 in 7',
  'GLP-II': '1 in 7',
  'BG-532': '0.51 × 0.628',
  'ring-TESLA-I': '0.23',
  'ring-TESLA-II': '0.34',
};

/** The share of secrets E that pass key generation's check, from each Table 1. */
export const QUOTED_KEY_RATES: Record<string, string | undefined> = {
  'BG-532': '0.99',
  'ring-TESLA-I': '0.5',
  'ring-TESLA-II': '0.99',
};

/** Calls a second, from Table 2 of Güneysu, Lyubashevsky and Pöppelmann (2012). */
export const QUOTED_FPGA = {
  set: 'GLP-I',
  devices: [
    { name: 'Spartan-6 LX16', sign: 931, verify: 998 },
    { name: 'Spartan-6 LX100', sign: 4284, verify: 7015 },
    { name: 'Virtex-6 LX130', sign: 12627, verify: 14580 },
  ],
};

for (const [size, [ring, matrix, ringSizes, matrixSizes]] of Object.entries(GPV)) {
  QUOTED[`GPV-Ring-${size}`] = { unit: 'ms', figures: ring };
  QUOTED[`GPV-Matrix-${size}`] = { unit: 'ms', figures: matrix };
  QUOTED_SIZES[`GPV-Ring-${size}`] = { 'Table 2': all('KiB', ...ringSizes) };
  QUOTED_SIZES[`GPV-Matrix-${size}`] = { 'Table 2': all('KiB', ...matrixSizes) };
}

export function quotedTime(set: string, call: number): string {
  const quoted = QUOTED[set];
  const [value, improved] = [quoted?.figures[call], quoted?.improved?.[call]];
  if (value === undefined) return '';
  const later = improved === undefined ? '' : `, improved to ${improved.toLocaleString('en')}`;
  return `${value.toLocaleString('en')} ${quoted?.unit}${later}`;
}
