// The records, as the TypeScript that the package ships. Sizes are read from the built wasm.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { derive } from '../../sets/record.ts';
import { RECORDS } from '../../sets/records.ts';
import { Binding, NO_HOST } from '../../ts/engine/binding.ts';
import { constantFileName, hashConstant } from '../../ts/engine/constants/file.ts';
import { JOB_DERIVE_CONSTANT } from '../../ts/generated/abi.ts';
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

/** An object identifier's content octets. */
function octetsOf(oid: string): number[] {
  const [first, second, ...rest] = oid.split('.').map(BigInt);
  return [40n * first + second, ...rest].flatMap((arc) => {
    const digits = [Number(arc & 127n)];
    for (let high = arc >> 7n; high > 0n; high >>= 7n) digits.unshift(Number(high & 127n) | 128);
    return digits;
  });
}

const bindingOf = (set: string) => set.toUpperCase().replaceAll('-', '_');
const literal = (fields: object) =>
  Object.entries(fields).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);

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

function definitionOf(place: Place): string {
  const { name, oid, security, scheme } = place.record;
  const binding = shippedInstance(place);
  const { encodedPublic, encodedPrivate, signatures, constant } = binding.layout;
  const sizes = { publicKey: encodedPublic.length, signature: signatures.length };
  const fields = [
    ...literal({ name, oid: octetsOf(oid) }),
    `security: { ${literal(security).join(', ')} }`,
    `sizes: { ${literal(sizes).join(', ')} }`,
    `encoding: /* @__PURE__ */ ${scheme.encoding ?? 'seeded'}(${encodedPrivate.length || ''})`,
    ...(place.module.lean ? ['wasm: lean', 'generating: wasm'] : ['wasm']),
    ...literal({ index: place.index, ...scheme.traits }),
  ];
  if (binding.layout.unitBytes > 0) {
    const { acceptance = 1, constants } = derive(place.record);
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
  falconKeys: 'keys/falcon-keys.ts',
  seeded: 'keys/seeded.ts',
};

const buildsOf = (binding: string, name: string) => `const ${binding} = {
  simd: () => import("../../wasm/${name}.simd.wasm"),
  scalar: () => import("../../wasm/${name}.scalar.wasm"),
};

`;

function schemesModule(module: Module): string {
  const definitions = places.filter((place) => place.module === module).map(definitionOf);
  const imports = Object.entries(SOURCES)
    .filter(([name]) => definitions.join().includes(name))
    .map(([name, file]) => `import { ${name} } from "../../${file}";`);
  return `${NOTICE} from sets/records.ts.
${imports.join('\n')}

${buildsOf('wasm', module.name)}${module.lean ? buildsOf('lean', module.lean) : ''}${definitions.join('\n\n')}
`;
}

/** A main set is public API, whose name and description are written by hand. */
export function checkExported(): void {
  const folder = join(root, 'ts/schemes');
  const entries = readdirSync(folder)
    .map((file) => readFileSync(join(folder, file), 'utf8'))
    .join();
  const missing = RECORDS.find(({ name, main }) => main && !entries.includes(`Scheme<'${name}'>`));
  if (!missing) return;
  throw new Error(
    `${missing.name}: a main set needs an export in ts/schemes, and a place in all.ts there. Leave out \`main\` to have it in paperSchemes.`,
  );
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

/** By the octets of the object identifier, for messages. */
export const SET_NAMES: Record<string, string | undefined> = {
  ${RECORDS.map(({ oid, name }) => `"${octetsOf(oid)}": "${name}"`).join(',\n  ')},
};
`;

/** Texts by path. */
export const generatedSchemes = (): [path: string, text: string][] => [
  ...modules.map((module): [string, string] => [
    `ts/generated/modules/${module.name}.ts`,
    schemesModule(module),
  ]),
  ...places.filter(({ record }) => !record.scheme.module).flatMap(addressModules),
  ['ts/generated/paper-sets.ts', paperSetsModule()],
  ['ts/generated/set-names.ts', setNamesModule()],
];
