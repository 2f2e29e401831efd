import { schemes } from 'lattice-signatures';
import { compositeSchemes } from 'lattice-signatures/composite';
import { paperSchemes } from 'lattice-signatures/paper';

test('the package is imported', () => {
  const all = { ...schemes, ...compositeSchemes, ...paperSchemes };
  expect(Object.values(all).map(({ name }) => name)).toEqual(Object.keys(all));
});
