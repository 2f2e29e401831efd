// wasm-src/abi/abi.h, as TypeScript.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../modules.ts';
import { NOTICE } from './headers.ts';

const camel = (name: string) => name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());

function constantsOf(header: string): string[] {
  return [...header.matchAll(/enum \{(.*?)\}/gs)].flatMap(([, body]) =>
    [...body.matchAll(/(\w+)(?: = (-?\d+))?/g)].map(
      ([, name, value], place) => `export const ${name} = ${value ?? place};`,
    ),
  );
}

function callsOf(header: string, macro: string): string[] {
  const declaration = new RegExp(`^(.*)\\b${macro}\\((\\w+)\\)\\((.*)\\);`, 'gm');
  return [...header.matchAll(declaration)].map(([, result, name, list]) => {
    const names = list === 'void' ? [] : (list.match(/\w+(?=,|$)/g) ?? []);
    const parameters = names.map((parameter) => `${camel(parameter)}: number`);
    return `  ${name}(${parameters.join(', ')}): ${result.trim() === 'void' ? 'void' : 'number'};`;
  });
}

export function abiModule(): string {
  const header = readFileSync(join(root, 'wasm-src/abi/abi.h'), 'utf8').replace(/\/\/.*/g, '');
  const fields = [...(/\{([^{]*)\} layout;/.exec(header)?.[1] ?? '').matchAll(/(\w+) (\w+);/g)];
  const entries = fields.map(([, type, name]) => `  ${camel(name)}: ${type === 'region' ? 2 : 1},`);
  return `${NOTICE} from wasm-src/abi/abi.h, which documents each name.
${constantsOf(header).join('\n')}

/** The fields of \`layout\` in order, each with its words: two for a region, and one for a number. */
export const LAYOUT = {
${entries.join('\n')}
} as const;

export interface Exports {
  memory: WebAssembly.Memory;
${callsOf(header, 'EXPORT').join('\n')}
}

export interface Imports {
${callsOf(header, 'IMPORT').join('\n')}
}
`;
}
