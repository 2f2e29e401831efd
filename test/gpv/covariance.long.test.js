import { describeCovariance } from './covariance.js';

describeCovariance(['Ring-Stat-1024-24']);
