import { expect, it } from 'vitest';
import { compiler } from '../samplers/native.js';
import { describeNeeding } from '../support/needs.js';
import { setNamed } from './model.js';
import { leaks } from './moments.js';

// Natively, for speed: test/backends shows that the wasm makes the same signatures.
describeNeeding([compiler], 'over 200,000 signatures', () => {
  const failed = (name, fault) => leaks(setNamed(name), fault, 200_000);

  it.each(['GPV-Matrix-128-24', 'GPV-Ring-128-24'])('%s shows nothing of R', async (name) => {
    expect(await failed(name, 'none')).toEqual([]);
  });

  // The ring set would need 7 times as many.
  it('GPV-Matrix-128-24 shows R with §4.4 as printed', async () => {
    expect(await failed('GPV-Matrix-128-24', 'as-printed')).toEqual(['cross']);
  });
});
