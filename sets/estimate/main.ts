// npm run estimate
import { estimate } from './command.ts';

try {
  console.log(estimate(process.argv.slice(2)));
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
