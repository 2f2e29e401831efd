// The JavaScript of dist. Libraries that run in browsers are bundled, so that dist also works
// straight from a static server and in workers, where import maps do not apply.
import { readFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'rolldown';
import manifest from '../../package.json' with { type: 'json' };
import { toText } from '../../ts/engine/wasm-text.ts';
import { thirdPartyFiles } from './third-party.ts';

/** Contents by path under dist. */
export type Files = Map<string, Uint8Array | string>;

/** Each entry point of package.json that runs on every host: its name in dist, and its source. */
const PORTABLE_ENTRIES = Object.fromEntries(
  Object.values(manifest.exports).flatMap((entry) =>
    typeof entry === 'object' && 'workerd' in entry
      ? [
          [
            basename(entry.default, '.js'),
            entry.types.replace(/^.*\/types\/(.*)\.d\.ts$/, 'ts/$1.ts'),
          ],
        ]
      : [],
  ),
);

const ENTRIES = {
  ...PORTABLE_ENTRIES,
  pool: 'ts/pool/web.ts',
  'pool-node': 'ts/pool/node.ts',
};

const CORE = 'core';
const SHARED = {
  platform: 'neutral',
  resolve: { mainFields: ['module', 'main'] },
  write: false,
  // Warnings are errors here, and this one only says that the machine is slow.
  checks: { pluginTimings: false },
  onLog(level, log, handle) {
    handle(level === 'warn' ? 'error' : level, log);
  },
} satisfies BuildOptions;
/** Any lower, and private fields become slow WeakMaps. So a test holds the rest to Safari 15. */
const TARGET = 'es2022';

/** The modules that every scheme needs at once. */
async function coreModules(): Promise<string[]> {
  const found: string[] = [];
  const eagerOnly: Plugin = {
    name: 'eager-only',
    resolveDynamicImport: () => false,
    moduleParsed: ({ id }) => void found.push(id),
  };
  await build({
    ...SHARED,
    input: ['ts/engine/scheme.ts', 'ts/keys/encodings/seed.ts'],
    plugins: [eagerOnly],
  });
  return found.filter((id) => id.endsWith('.ts')).sort();
}

/**
 * Makes one file of the core and one of each entry point, which the rest import by name. Left to
 * itself, a bundler cuts them into ten chunks, and each is a wait before the first signature.
 */
function linkFiles(entries: Record<string, string>, core: string[]): Plugin {
  const names = new Map(Object.entries(entries).map(([name, file]) => [resolve(file), name]));
  for (const file of [...core, CORE]) names.set(file, CORE);
  return {
    name: 'link-files',
    load: (id) =>
      id === CORE ? core.map((file) => `export * from ${JSON.stringify(file)};`).join('\n') : null,
    resolveId(path, importer) {
      if (path === CORE) return CORE;
      if (!importer || !/^(\.|lattice-signatures)/.test(path)) return null;
      const name = path.startsWith('.')
        ? names.get(resolve(dirname(importer), path))
        : (path.split('/')[1] ?? 'index');
      if (!name || name === names.get(importer)) return null;
      return { id: `./${name}.js`, external: true, moduleSideEffects: false };
    },
  };
}

/** The names of the functions come last, and would add half a kilobyte to a page. */
function withoutNames(wasm: Buffer<ArrayBuffer>): Buffer {
  const [names] = WebAssembly.Module.customSections(new WebAssembly.Module(wasm), 'name');
  const size = names.byteLength + '\x04name'.length;
  return wasm.subarray(0, -1 - Math.ceil(size.toString(2).length / 7) - size);
}

/** An imported .wasm file becomes a string. */
const wasmAsText: Plugin = {
  name: 'wasm-as-text',
  load: (id) =>
    id.endsWith('.wasm')
      ? {
          code: `export default ${JSON.stringify(toText(withoutNames(readFileSync(id))))};`,
          moduleType: 'js',
        }
      : null,
};

/** workerd compiles no bytes at run time, so there the wasm stays in files of its own. */
const wasmAsFile: Plugin = {
  name: 'wasm-as-file',
  resolveId(path, importer = '') {
    if (!path.endsWith('.wasm')) return null;
    const source = readFileSync(resolve(dirname(importer), path));
    this.emitFile({ type: 'asset', fileName: basename(path), source });
    return { id: `./${basename(path)}`, external: true };
  },
};

/** Nor does Next.js's edge runtime, which imports the same files in its own way. */
const wasmAsEdgeModule: Plugin = {
  name: 'wasm-as-edge-module',
  resolveId: (path) =>
    path.endsWith('.wasm') ? { id: `../workerd/${basename(path)}?module`, external: true } : null,
};

/** Those hosts limit the size of a bundle, and derive a large constant. */
const noAddresses: Plugin = {
  name: 'no-addresses',
  load: (id) => (id.endsWith('address.ts') ? 'export default () => undefined;' : null),
};

/**
 * An `import` of one of Node's modules runs all its getters, which load much that the command never
 * uses. Asking for the module itself does not.
 */
const builtinsOfCommand: Plugin = {
  name: 'builtins-of-command',
  resolveId(path, importer = '') {
    if (!path.startsWith('node:')) return null;
    return /[\\/](cli|commander)[\\/]/.test(relative('.', importer))
      ? `\0${path}`
      : { id: path, external: true };
  },
  load(id) {
    if (!id.startsWith('\0node:')) return null;
    const builtin = `process.getBuiltinModule('${id.slice(1)}')`;
    // Commander asks for this one at once, but needs it only for commands that are other programs.
    return id.endsWith('child_process')
      ? `module.exports = new Proxy({}, { get: (_, name) => ${builtin}[name] });`
      : `module.exports = ${builtin};`;
  },
};

async function bundleOne(
  folder: string,
  input: Record<string, string>,
  plugins: Plugin[],
  define: Record<string, string> = {},
) {
  const { output } = await build({
    ...SHARED,
    input,
    makeAbsoluteExternalsRelative: false,
    plugins: [builtinsOfCommand, ...plugins],
    transform: { target: TARGET, define },
    // No module has side effects, so one that is imported for none of its names is a needless wait.
    // Only the reader is imported so on purpose, by ts/composite.
    treeshake: { moduleSideEffects: (id) => id.endsWith('from-file.ts') },
    experimental: { attachDebugInfo: 'none' },
    output: { hashCharacters: 'hex', comments: { jsdoc: false } },
  });
  const files: Files = new Map(
    output.map((file) => [join(folder, file.fileName), 'code' in file ? file.code : file.source]),
  );
  return { files, inputs: output.flatMap((file) => ('moduleIds' in file ? file.moduleIds : [])) };
}

/** A worker, as one script that imports nothing. */
async function workerScript(input: string): Promise<string> {
  const { output } = await build({
    ...SHARED,
    input,
    transform: { target: TARGET },
    output: { format: 'iife', minify: true },
  });
  return output[0].code;
}

export async function bundle(): Promise<Files> {
  const webWorker = await workerScript('ts/pool/web-worker.ts');
  const core = await coreModules();
  async function library(
    folder: string,
    entries: Record<string, string>,
    plugins: Plugin[],
    define = {},
  ) {
    const all = [linkFiles(entries, core), ...plugins];
    // Sharing wasm with those that import it at once would cost the others one more request.
    const those = (sync: boolean) =>
      Object.fromEntries(Object.entries(entries).filter(([name]) => /^sync-/.test(name) === sync));
    return [
      await bundleOne(folder, { [CORE]: CORE, ...those(false) }, all, define),
      await bundleOne(folder, those(true), all, define),
    ];
  }
  const edge = (folder: string, wasm: Plugin) =>
    library(folder, PORTABLE_ENTRIES, [wasm, noAddresses], { WASM_IS_IMPORTED: 'true' });
  const built = await Promise.all([
    library('.', ENTRIES, [wasmAsText], {
      WASM_IS_IMPORTED: 'undefined',
      WEB_WORKER_SCRIPT: JSON.stringify(webWorker),
      NODE_WORKER_SCRIPT: JSON.stringify(await workerScript('ts/pool/node-worker.ts')),
    }),
    edge('workerd', wasmAsFile),
    edge('edge-light', wasmAsEdgeModule),
    // With its own copy of the library, the command starts from a few files instead of sixteen.
    bundleOne('.', { cli: 'ts/cli/main.ts' }, [wasmAsText], {
      HASH_WORKER_SCRIPT: JSON.stringify(await workerScript('ts/cli/hash-worker.ts')),
      PACKAGE_VERSION: JSON.stringify(manifest.version),
    }),
  ]);
  const bundles = built.flat();
  const files: Files = new Map(bundles.flatMap(({ files }) => [...files]));
  const inputs = bundles.flatMap(({ inputs }) => inputs);
  return new Map([...files, ['pool-worker.js', webWorker], ...thirdPartyFiles(inputs)]);
}
