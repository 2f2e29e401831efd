// npx tsx bench/report/main.ts: rewrites docs/performance.* from the recorded run.
import { writeDocs } from './files.ts';

await writeDocs();
