/**
 * Records the exports of every wasm instance made from now on. `watcher.alter(exports)`, if set,
 * may return exports to put in the place of the real ones.
 */
export function watchInstances() {
  const watcher = { instances: [], alter: undefined };
  const watched = ({ exports }) => {
    watcher.instances.push(exports);
    return { exports: { ...exports, ...watcher.alter?.(exports) } };
  };
  const { instantiate, Instance } = WebAssembly;
  WebAssembly.instantiate = async (module, imports) => watched(await instantiate(module, imports));
  WebAssembly.Instance = new Proxy(Instance, {
    construct: (_, args) => watched(new Instance(...args)),
  });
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
