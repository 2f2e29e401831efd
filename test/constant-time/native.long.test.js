import { describeMemcheck } from './memcheck.js';
import { quickSets } from './shipped.js';

describeMemcheck(quickSets, 10);

// The larger matrices take minutes under Valgrind, and differ only in their sizes. These two have
// an n that is no power of two, and the statistical form.
describeMemcheck(['GPV-Matrix-384-29', 'GPV-Matrix-Stat-256-24'], 3, ['avx2']);
