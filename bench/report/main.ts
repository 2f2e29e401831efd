// npx tsx bench/report/main.ts: rewrites the figures in the README and the docs from the recorded run.
import { writeDocs } from './files.ts';

await writeDocs();
