// npm run prove -- [NAME...] [--list] [--no-faults]: runs the proofs whose names contain a NAME, or
// all of them, and checks that each finds the faults that are planted for it.
import { parseArgs } from 'node:util';
import { PROOFS } from '../proofs/list.ts';
import { type Fault, type Proof, run } from './prove/proof.ts';
import { installTools } from './prove/toolchain.ts';

const AT_ONCE = 2;
const MOST_LINES = 20;

interface Job {
  title: string;
  proof: Proof;
  fault?: Fault;
}

function jobsNamed(names: string[], withFaults: boolean): Job[] {
  const jobs = PROOFS.flatMap((proof): Job[] => [
    { title: proof.name, proof },
    ...(withFaults ? (proof.faults ?? []) : []).map((fault) => ({
      title: `${proof.name} finds ${fault.name}`,
      proof,
      fault,
    })),
  ]);
  const unknown = names.find(
    (name) => !jobs.some(({ title }) => title.toLowerCase().includes(name.toLowerCase())),
  );
  if (unknown) throw new Error(`No proof's name contains "${unknown}". --list shows them all.`);
  return jobs.filter(
    ({ title }) =>
      !names.length || names.some((name) => title.toLowerCase().includes(name.toLowerCase())),
  );
}

async function passes({ title, proof, fault }: Job): Promise<boolean> {
  const start = performance.now();
  const error = await run(proof, fault).catch((error: Error) => error);
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  console.log(`${error ? 'FAILED' : 'ok    '} ${seconds.padStart(5)} s  ${title}`);
  for (const line of error?.message.split('\n', MOST_LINES) ?? []) console.log(`    ${line}`);
  return !error;
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { list: { type: 'boolean' }, 'no-faults': { type: 'boolean' } },
    allowPositionals: true,
  });
  const jobs = jobsNamed(positionals, !values['no-faults']);
  if (values.list) return console.log(jobs.map(({ title }) => title).join('\n'));

  await installTools();
  const waiting = jobs.values();
  let failed = 0;
  const work = async () => {
    for (const job of waiting) if (!(await passes(job))) failed++;
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  if (failed > 0) throw new Error(`${failed} of ${jobs.length} failed.`);
  console.log(`All ${jobs.length} passed.`);
}

await main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
