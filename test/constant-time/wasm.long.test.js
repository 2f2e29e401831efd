import { quickSets, slowSets } from './shipped.js';
import { testShipped } from './tracked.js';

// Enough signatures that the rarer rejections happen too. GPV's happen in every signature, or never.
const rejecting = quickSets.filter((set) => !set.startsWith('GPV'));
const isBg = (set) => set.startsWith('BG');
testShipped(
  rejecting.filter((set) => !isBg(set)),
  300,
);
testShipped(rejecting.filter(isBg), 50);
testShipped(slowSets, 3);
