/** The large arrays that are made while `action` runs: a store is one. */
export async function arraysMadeBy(action) {
  const arrays = [];
  const Real = Uint8Array;
  globalThis.Uint8Array = new Proxy(Real, {
    construct(_, args) {
      const array = new Real(...args);
      if (typeof args[0] === 'number' && args[0] > 1000) arrays.push(array);
      return array;
    },
  });
  try {
    return [await action(), ...arrays];
  } finally {
    globalThis.Uint8Array = Real;
  }
}
