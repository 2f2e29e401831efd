import { withAddress } from '../engine/constants/loader.ts';
import type { Scheme } from '../keys/keys.ts';
import { bg912 as scheme } from './bg-912.ts';

/** Bai and Galbraith's scheme. From this entry point, Vite also copies its matrix into the site. */
export const bg912: Scheme<'BG-912'> = /* @__PURE__ */ withAddress(
  scheme,
  () => import('../generated/modules/bg-912.address.ts'),
);
