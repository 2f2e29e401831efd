// The records, as the TypeScript that the package ships. Sizes are read from the built wasm.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { derive, type Scheme } from '../../sets/record.ts';
import { RECORDS } from '../../sets/records.ts';
import { Binding, NO_HOST } from '../../ts/engine/binding.ts';
import { constantFileName, hashConstant } from '../../ts/engine/constants/file.ts';
import { JOB_DERIVE_CONSTANT } from '../../ts/generated/abi.ts';
import type { Features } from '../../ts/keys/types.ts';
import { type Module, modules, type Place, places, root } from '../modules.ts';
import { NOTICE } from './headers.ts';

/** An instance of the committed SIMD128 wasm. */
export function shippedInstance({ set, module, index }: Place): Binding {
  const bytes = readFileSync(join(root, `ts/wasm/${module.name}.simd.wasm`));
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { host: NO_HOST });
  return new Binding(set, exports, index);
}

/** Derives the set's large constant in `binding`, and gives its hash and its file's name. */
export function deriveConstant(set: string, binding: Binding) {
  binding.run(JOB_DERIVE_CONSTANT);
  const hash = hashConstant(binding);
  return { hash, file: constantFileName(set, hash) };
}

const bindingOf = (set: string) => set.toUpperCase().replaceAll('-', '_');
const literal = (fields: object) =>
  Object.entries(fields).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);

const objectOf = (fields: object) => `{ ${literal(fields).join(', ')} }`;

const addressFile = ({ module }: Place, hidden: boolean) =>
  `${module.name}.${hidden ? 'hidden-' : ''}address.ts`;

/** Where a set's large constant is. ts/engine/constants/loader.ts says why a main set has two. */
function addressModules(place: Place): [path: string, text: string][] {
  const binding = shippedInstance(place);
  if (binding.layout.constant.length === 0) return [];
  const { file } = deriveConstant(place.set, binding);
  // Bundlers find the file by this form.
  return (place.record.main ? [false, true] : [false]).map((hidden) => [
    `ts/generated/modules/${addressFile(place, hidden)}`,
    `${NOTICE} from sets/records.ts.
export default () => new URL(${hidden ? '/* @vite-ignore */ ' : ''}"./constants/${file}", import.meta.url);
`,
  ]);
}

const featuresOf = ({ lacks = [] }: Scheme, { layout }: Binding): Features => ({
  context: !lacks.includes('context'),
  seed: !lacks.includes('seed'),
  deterministic: !lacks.includes('deterministic'),
  jwk: true,
  presign: layout.unitBytes > 0,
  fixedLength: !layout.trimmed,
});

function definitionOf(place: Place): string {
  const { name, oid, scheme } = place.record;
  const { security, acceptance = 1, constants } = derive(place.record);
  const binding = shippedInstance(place);
  const { encodedPublic, encodedPrivate, signatures, constant } = binding.layout;
  const sizes = { publicKey: encodedPublic.length, signature: signatures.length };
  const keySizes = { publicKey: encodedPublic.length, privateKey: encodedPrivate.length };
  const fields = [
    ...literal({ name, oid }),
    `security: ${objectOf(security)}`,
    `sizes: ${objectOf(sizes)}`,
    `features: ${objectOf(featuresOf(scheme, binding))}`,
    `encoding: /* @__PURE__ */ keyEncoding(${objectOf(keySizes)})`,
    ...(place.module.lean ? ['wasm: lean', 'generating: wasm'] : ['wasm']),
    ...literal({ index: place.index, ...scheme.traits }),
  ];
  if (binding.layout.unitBytes > 0) {
    const unitPasses = 1 - (1 - acceptance) ** (constants.ATTEMPTS_PER_UNIT ?? 1);
    fields.push(`meanUnits: ${Number((1 / unitPasses).toPrecision(3))}`);
  }
  if (constant.length > 0) {
    const { hash } = deriveConstant(name, binding);
    const url = `() => import("./${addressFile(place, !!place.record.main)}")`;
    fields.push(`loadConstant: /* @__PURE__ */ constantLoader("${hash}", ${url})`);
  }
  const maker = scheme.traits?.ownsInstance ? ', OwnInstanceMaker' : '';
  return `export const ${bindingOf(name)} = /* @__PURE__ */ wasmScheme({\n  ${fields.join(',\n  ')},\n}${maker});`;
}

/** What a definition may name, and where that is. */
const SOURCES = {
  constantLoader: 'engine/constants/loader.ts',
  OwnInstanceMaker: 'engine/own-instance.ts',
  wasmScheme: 'engine/scheme.ts',
};

const buildsOf = (binding: string, name: string) => `const ${binding} = {
  simd: () => import("../../wasm/${name}.simd.wasm"),
  scalar: () => import("../../wasm/${name}.scalar.wasm"),
};

`;

function schemesModule(module: Module): string {
  const definitions = places.filter((place) => place.module === module).map(definitionOf);
  const keyEncoding = `keys/encodings/${module.records[0].scheme.encoding ?? 'seed'}.ts`;
  const imports = Object.entries({ ...SOURCES, keyEncoding })
    .filter(([name]) => definitions.join().includes(name))
    .map(([name, file]) => `import { ${name} } from "../../${file}";`);
  return `${NOTICE} from sets/records.ts.
${imports.join('\n')}

${buildsOf('wasm', module.name)}${module.lean ? buildsOf('lean', module.lean) : ''}${definitions.join('\n\n')}
`;
}

const hasSyncCalls = ({ name }: Module) => existsSync(join(root, `ts/sync/${name}.ts`));

/** Its wasm is imported at once, so it stays apart from the module's schemes. */
function syncModule(module: Module): string {
  const recordOf = (place: Place) => {
    const binding = shippedInstance(place);
    const { encodedPublic, encodedPrivate, signatures } = binding.layout;
    const [publicKey, secretKey] = [encodedPublic.length, encodedPrivate.length];
    return `export const ${bindingOf(place.set)} = {
  name: "${place.set}",
  index: ${place.index},
  sizes: ${objectOf({ publicKey, secretKey, signature: signatures.length })},
  features: ${objectOf(featuresOf(place.record.scheme, binding))},
  sources,
};`;
  };
  const records = places.filter((place) => place.module === module && place.record.main);
  return `${NOTICE} from sets/records.ts.
import scalar from "../../wasm/${module.name}.scalar.wasm";
import simd from "../../wasm/${module.name}.simd.wasm";

const sources = { simd, scalar };

${records.map(recordOf).join('\n\n')}
`;
}

/** A main set is public API, so its export is written by hand, in a file of ts/schemes. */
export function mainExports(): { file: string; name: string }[] {
  const folder = join(root, 'ts/schemes');
  const files = readdirSync(folder).map((file) => [file, readFileSync(join(folder, file), 'utf8')]);
  return RECORDS.filter(({ main }) => main).map(({ name: set }) => {
    const pattern = new RegExp(`export const (\\w+): Scheme<'${set}'> =\\s+${bindingOf(set)};`);
    for (const [file, text] of files) {
      const name = pattern.exec(text)?.[1];
      if (name) return { file, name };
    }
    throw new Error(
      `${set}: a main set needs an export in ts/schemes, of the form: export const NAME: Scheme<'${set}'> = ${bindingOf(set)}; Leave out \`main\` to have it in paperSchemes.`,
    );
  });
}

function mainExportsModule(): string {
  const files = new Set(mainExports().map(({ file }) => file));
  return `${NOTICE} from sets/records.ts.
${[...files].map((file) => `export * from "../schemes/${file}";`).join('\n')}
`;
}

function mainSetsModule(): string {
  const listed = mainExports();
  return `${NOTICE} from sets/records.ts.
${listed.map(({ file, name }) => `import { ${name} } from "../schemes/${file}";`).join('\n')}

export const MAIN_SETS = [
  ${listed.map(({ name }) => name).join(',\n  ')},
] as const;
`;
}

function paperSetsModule(): string {
  const listed = places.filter(({ record }) => record.paper || !record.main);
  const imports = listed.map(
    ({ set, module }) => `import { ${bindingOf(set)} } from "./modules/${module.name}.ts";`,
  );
  return `${NOTICE} from sets/records.ts.
${imports.join('\n')}

export const PAPER_SETS = [
  ${listed.map(({ set }) => bindingOf(set)).join(',\n  ')},
] as const;
`;
}

const setNamesModule = () => `${NOTICE} from sets/records.ts.

/** By object identifier, for messages. */
export const SET_NAMES: Record<string, string | undefined> = {
  ${RECORDS.map(({ oid, name }) => `"${oid}": "${name}"`).join(',\n  ')},
};
`;

/** Texts by path. */
export const generatedSchemes = (): [path: string, text: string][] => [
  ...modules.map((module): [string, string] => [
    `ts/generated/modules/${module.name}.ts`,
    schemesModule(module),
  ]),
  ...modules
    .filter(hasSyncCalls)
    .map((module): [string, string] => [
      `ts/generated/modules/${module.name}.sync.ts`,
      syncModule(module),
    ]),
  ...places.filter(({ record }) => !record.scheme.module).flatMap(addressModules),
  ['ts/generated/main-exports.ts', mainExportsModule()],
  ['ts/generated/main-sets.ts', mainSetsModule()],
  ['ts/generated/paper-sets.ts', paperSetsModule()],
  ['ts/generated/set-names.ts', setNamesModule()],
];
