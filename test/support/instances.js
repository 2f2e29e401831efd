/**
 * Records the exports of every wasm instance made from now on. `watcher.alter(exports)`, if set,
 * may return exports to put in the place of the real ones.
 */
export function watchInstances() {
  const watcher = { instances: [], alter: undefined };
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (module, imports) => {
    const { exports } = await instantiate(module, imports);
    watcher.instances.push(exports);
    return { exports: { ...exports, ...watcher.alter?.(exports) } };
  };
  return watcher;
}

/** Counts, in `jobs`, the keys that instances make, import or export from now on. */
export function countJobs() {
  const watcher = Object.assign(watchInstances(), { jobs: 0 });
  watcher.alter = (exports) => ({
    run(...args) {
      watcher.jobs++;
      return exports.run(...args);
    },
  });
  return watcher;
}
