// Every parameter set, once. To add one, write its record and run `npm run build:wasm`.
import { falcon } from './families/falcon.ts';
import { glp } from './families/glp.ts';
import { gpv } from './families/gpv.ts';
import { mlDsa } from './families/ml-dsa.ts';
import { baiGalbraith, ringTesla } from './families/tesla.ts';
import type { SetRecord } from './record.ts';

/** The arc of UUID 2d04c08c-fd71-40ba-a1ec-6b82db39eb4b. */
const ARC = '2.25.59839934390778628485547976462092069707';
/** RFC 9881. */
const NIST = '2.16.840.1.101.3.4.3';
/** Open Quantum Safe's, which are experimental. */
const OQS = '1.3.9999.3';

const FALCON_512 = { n: 512, sigma: 165.736617183, sigmaMin: 1.277833697, normBound: 34034726 };
const FALCON_1024 = { n: 1024, sigma: 168.388571447, sigmaMin: 1.298280334, normBound: 70265242 };

// biome-ignore format: a table
export const RECORDS: SetRecord[] = [
  { name: 'GLP-1024',    oid: `${ARC}.1.1`, main: true,                                  scheme: glp({ n: 1024, p: 2056193,  k: 2 ** 15, block: 32 }) },
  { name: 'GLP-I',       oid: `${ARC}.1.2`, paper: true, security: { claimedBits: 100 }, scheme: glp({ n: 512,  p: 8383489,  k: 2 ** 14, block: 16 }) },
  { name: 'GLP-II',      oid: `${ARC}.1.3`, paper: true, security: { claimedBits: 256 }, scheme: glp({ n: 1024, p: 16760833, k: 2 ** 15, block: 16 }) },
  { name: 'GLP-I-Basic', oid: `${ARC}.1.4`, paper: true, security: { claimedBits: 100 }, scheme: glp({ n: 512, p: 8383489, k: 2 ** 14, block: 16, basic: true }) },

  { name: 'BG-912', oid: `${ARC}.2.1`, main: true,                                  scheme: baiGalbraith({ n: 912, m: 1344, sigma: 38, omega: 18, L: 2052, U: 2257, B: 2 ** 21 - 1, d: 23, q: 2 ** 29 - 3 }) },
  { name: 'BG-532', oid: `${ARC}.2.2`, paper: true, security: { claimedBits: 128 }, scheme: baiGalbraith({ n: 532, m: 840,  sigma: 43, omega: 18, L: 2322, U: 2554, B: 2 ** 21 - 1, d: 23, q: 2 ** 29 - 3 }) },

  { name: 'ring-TESLA-1024', oid: `${ARC}.3.1`, main: true,                                  scheme: ringTesla({ n: 1024, sigma: 20, omega: 21, L: 1260, U: 1283, B: 2 ** 22 - 1, d: 23, q: 39960577 }) },
  { name: 'ring-TESLA-I',    oid: `${ARC}.3.2`, paper: true, security: { claimedBits: 80 },  scheme: ringTesla({ n: 512,  sigma: 30, omega: 11, L: 814,  U: 993,  B: 2 ** 21 - 1, d: 21, q: 8399873 }) },
  { name: 'ring-TESLA-II',   oid: `${ARC}.3.3`, paper: true, security: { claimedBits: 128 }, scheme: ringTesla({ n: 512,  sigma: 52, omega: 19, L: 2766, U: 3173, B: 2 ** 22 - 1, d: 23, q: 39960577 }) },

  { name: 'GPV-Ring-128-24',  oid: `${ARC}.4.1`, paper: true,             scheme: gpv({ form: 'ring', n: 128,  k: 24 }) },
  { name: 'GPV-Ring-128-27',  oid: `${ARC}.4.2`, paper: true,             scheme: gpv({ form: 'ring', n: 128,  k: 27 }) },
  { name: 'GPV-Ring-256-24',  oid: `${ARC}.4.3`, paper: true,             scheme: gpv({ form: 'ring', n: 256,  k: 24 }) },
  { name: 'GPV-Ring-256-27',  oid: `${ARC}.4.4`, paper: true,             scheme: gpv({ form: 'ring', n: 256,  k: 27 }) },
  { name: 'GPV-Ring-512-24',  oid: `${ARC}.4.5`, paper: true, security: { claimedBits: 90 },  scheme: gpv({ form: 'ring', n: 512,  k: 24 }) },
  { name: 'GPV-Ring-512-27',  oid: `${ARC}.4.6`, paper: true, security: { claimedBits: 100 }, scheme: gpv({ form: 'ring', n: 512,  k: 27 }) },
  { name: 'GPV-Ring-512-29',  oid: `${ARC}.4.7`, paper: true,             scheme: gpv({ form: 'ring', n: 512,  k: 29 }) },
  { name: 'GPV-Ring-1024-27', oid: `${ARC}.4.8`, paper: true, main: true, scheme: gpv({ form: 'ring', n: 1024, k: 27 }) },
  { name: 'GPV-Ring-1024-29', oid: `${ARC}.4.9`, paper: true,             scheme: gpv({ form: 'ring', n: 1024, k: 29 }) },

  { name: 'GPV-Ring-Stat-512-24',  oid: `${ARC}.6.1`, paper: true, scheme: gpv({ form: 'ring', n: 512,  k: 24, w: 9 }) },
  { name: 'GPV-Ring-Stat-1024-24', oid: `${ARC}.6.2`, paper: true, scheme: gpv({ form: 'ring', n: 1024, k: 24, w: 10 }) },

  { name: 'GPV-Matrix-128-24',  oid: `${ARC}.5.1`, paper: true,                                             scheme: gpv({ form: 'matrix', n: 128,  k: 24 }) },
  { name: 'GPV-Matrix-128-27',  oid: `${ARC}.5.2`, paper: true,                                             scheme: gpv({ form: 'matrix', n: 128,  k: 27 }) },
  { name: 'GPV-Matrix-256-24',  oid: `${ARC}.5.3`, paper: true,             security: { claimedBits: 75 },  scheme: gpv({ form: 'matrix', n: 256,  k: 24 }) },
  { name: 'GPV-Matrix-256-27',  oid: `${ARC}.5.4`, paper: true,             security: { claimedBits: 78 },  scheme: gpv({ form: 'matrix', n: 256,  k: 27 }) },
  { name: 'GPV-Matrix-512-24',  oid: `${ARC}.5.5`, paper: true,             security: { claimedBits: 97 },  scheme: gpv({ form: 'matrix', n: 512,  k: 24 }) },
  { name: 'GPV-Matrix-512-27',  oid: `${ARC}.5.6`, paper: true,                                             scheme: gpv({ form: 'matrix', n: 512,  k: 27 }) },
  { name: 'GPV-Matrix-512-29',  oid: `${ARC}.5.7`, paper: true,                                             scheme: gpv({ form: 'matrix', n: 512,  k: 29 }) },
  { name: 'GPV-Matrix-1024-27', oid: `${ARC}.5.8`, paper: true, main: true, security: { claimedBits: 148 }, scheme: gpv({ form: 'matrix', n: 1024, k: 27 }) },
  { name: 'GPV-Matrix-1024-29', oid: `${ARC}.5.9`, paper: true,                                             scheme: gpv({ form: 'matrix', n: 1024, k: 29 }) },

  { name: 'GPV-Matrix-384-24',  oid: `${ARC}.5.10`, paper: true, security: { claimedBits: 86 },  scheme: gpv({ form: 'matrix', n: 384,  k: 24 }) },
  { name: 'GPV-Matrix-384-29',  oid: `${ARC}.5.11`, paper: true, security: { claimedBits: 94 },  scheme: gpv({ form: 'matrix', n: 384,  k: 29 }) },
  { name: 'GPV-Matrix-512-30',  oid: `${ARC}.5.12`, paper: true, security: { claimedBits: 108 }, scheme: gpv({ form: 'matrix', n: 512,  k: 30 }) },
  { name: 'GPV-Matrix-1024-30', oid: `${ARC}.5.13`, paper: true, security: { claimedBits: 158 }, scheme: gpv({ form: 'matrix', n: 1024, k: 30 }) },

  { name: 'GPV-Matrix-Stat-256-24', oid: `${ARC}.7.1`, paper: true, scheme: gpv({ form: 'matrix', n: 256, k: 24, w: 9 }) },

  { name: 'ML-DSA-44', oid: `${NIST}.17`, main: true, security: { standard: 'FIPS 204' }, scheme: mlDsa({ k: 4, l: 4, eta: 2, tau: 39, omega: 80, lambda: 128, gamma1: 2 ** 17, gamma2: 95232 }) },
  { name: 'ML-DSA-65', oid: `${NIST}.18`, main: true, security: { standard: 'FIPS 204' }, scheme: mlDsa({ k: 6, l: 5, eta: 4, tau: 49, omega: 55, lambda: 192, gamma1: 2 ** 19, gamma2: 261888 }) },
  { name: 'ML-DSA-87', oid: `${NIST}.19`, main: true, security: { standard: 'FIPS 204' }, scheme: mlDsa({ k: 8, l: 7, eta: 2, tau: 60, omega: 75, lambda: 256, gamma1: 2 ** 19, gamma2: 261888 }) },

  { name: 'Falcon-512',         oid: `${OQS}.11`, main: true, security: { standard: 'Falcon 1.2' }, scheme: falcon(FALCON_512) },
  { name: 'Falcon-1024',        oid: `${OQS}.14`, main: true, security: { standard: 'Falcon 1.2' }, scheme: falcon(FALCON_1024) },
  { name: 'Falcon-padded-512',  oid: `${OQS}.16`, main: true, security: { standard: 'Falcon 1.2' }, scheme: falcon({ ...FALCON_512, padded: true }) },
  { name: 'Falcon-padded-1024', oid: `${OQS}.19`, main: true, security: { standard: 'Falcon 1.2' }, scheme: falcon({ ...FALCON_1024, padded: true }) },
];
