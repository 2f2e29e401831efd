// Signs many messages, and counts what rejection sampling did.
import { type Inspection, inspectSigning } from 'lattice-signatures/paper';
import { ordinary } from './keys.ts';
import { keyPair } from './signer.ts';
import { reportShare, type Task, takeTurn } from './task.ts';

const BINS = 40;
/** How long the worker signs before it lets other calls in. */
const TURN_MILLISECONDS = 20;

export interface Bin {
  /** The least coefficient that falls in the bin, and the least that is past it. */
  from: number;
  to: number;
  count: number;
}

export interface Sample {
  /** One entry for each signature. */
  attempts: number[];
  coefficients: number;
  bins: Bin[];
  distribution: Inspection['distribution'];
}

/** They reach past where coefficients should be, so that a stray one would be seen. */
function emptyBins(distribution: Sample['distribution']): Bin[] {
  const width = Math.ceil(
    distribution.kind === 'uniform' ? (distribution.bound + 1) / 16 : distribution.sigma / 5,
  );
  return Array.from({ length: BINS }, (_, i) => {
    const from = (i - BINS / 2) * width;
    return { from, to: from + width, count: 0 };
  });
}

function withOneMore(earlier: Sample | undefined): Sample {
  const message = `Message ${earlier?.attempts.length ?? 0}`;
  const { privateKey } = ordinary(keyPair);
  const { attempts, coefficients, distribution } = inspectSigning(privateKey, message);
  const gathered = earlier ?? {
    attempts: [],
    coefficients: 0,
    bins: emptyBins(distribution),
    distribution,
  };
  const { bins } = gathered;
  const [{ from, to }] = bins;
  for (const value of coefficients) {
    bins[Math.max(0, Math.min(BINS - 1, Math.floor((value - from) / (to - from))))].count++;
  }
  gathered.coefficients += coefficients.length;
  gathered.attempts.push(attempts);
  return gathered;
}

/** Adds `count` signatures to those on show, or as many as the time allows. */
export async function sample(
  shown: Sample | undefined,
  count: number,
  milliseconds: number,
  task: Task,
): Promise<Sample> {
  let all = shown;
  const started = performance.now();
  let lastTurn = started;
  for (let made = 1; ; made++) {
    all = withOneMore(all);
    const now = performance.now();
    if (made >= count || now - started > milliseconds) return all;
    if (now - lastTurn < TURN_MILLISECONDS) continue;
    reportShare(task, made, count);
    await takeTurn(task);
    lastTurn = performance.now();
  }
}
