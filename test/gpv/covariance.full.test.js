import { describeCovariance } from './covariance.js';

describeCovariance([
  ...['Ring-128-24', 'Ring-256-27', 'Ring-512-29', 'Ring-1024-27', 'Ring-Stat-512-24'],
  ...['Matrix-128-24', 'Matrix-384-29', 'Matrix-1024-27', 'Matrix-Stat-256-24'],
]);
