// Welch's t-test on cropped times, as in dudect (Reparaz, Balasch and Verbauwhede, 2017).

/** A larger |t| is a leak. With no leak, one comparison in 1.7 million passes it. */
export const THRESHOLD = 5;

/** Interrupts and other programs only ever add time. Each test keeps this share: the fastest. */
const CROPS = [0.1, 0.25, 0.5, 0.75, 0.9, 0.99, 1];

function moments(times, cap) {
  const kept = times.filter((time) => time <= cap);
  const mean = kept.reduce((sum, time) => sum + time, 0) / kept.length;
  const squares = kept.reduce((sum, time) => sum + (time - mean) ** 2, 0);
  return { mean, varianceOfMean: squares / (kept.length - 1) / kept.length };
}

/**
 * Compares two Float64Arrays of times. `t` is the largest over the crops, and is positive if `a` is
 * slower. `limit` is the least constant difference that would be found 999 times in 1,000: it would
 * put t three standard errors past the threshold. `difference` is the one that was measured.
 */
export function compare(a, b) {
  const all = new Float64Array(a.length + b.length);
  all.set(a);
  all.set(b, a.length);
  all.sort();
  const quantile = (share) => all[Math.floor(share * (all.length - 1))];
  let [t, limit, difference] = [0, Infinity, 0];
  for (const share of CROPS) {
    const cap = quantile(share);
    const [x, y] = [moments(a, cap), moments(b, cap)];
    const error = Math.sqrt(x.varianceOfMean + y.varianceOfMean);
    if (Math.abs(x.mean - y.mean) / error > Math.abs(t)) t = (x.mean - y.mean) / error;

    // A delay pushes the slowest times out of the crop, so the mean shows only part of it.
    const step = Math.min(share, 1 - share) / 2;
    const density = step && (2 * step) / (quantile(share + step) - quantile(share - step));
    const shown = 1 - (density * (cap - y.mean)) / share;
    const least = ((THRESHOLD + 3) * error) / shown;
    if (least > 0 && least < limit) [limit, difference] = [least, (x.mean - y.mean) / shown];
  }
  return { t, limit, difference, median: quantile(0.5) };
}
