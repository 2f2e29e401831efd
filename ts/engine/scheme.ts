import type { Scheme } from '../keys/keys.ts';
import { defineScheme } from '../keys/scheme.ts';
import type { KeySet } from '../keys/set.ts';
import type { WasmSet } from './engine.ts';
import { WasmMaker } from './maker.ts';

/** @internal A scheme whose keys run on wasm. ts/generated calls this for each record. */
export function wasmScheme<const Name extends string>(
  set: Omit<KeySet<Name>, 'maker' | 'generator'> & WasmSet,
  Maker = WasmMaker,
): Scheme<Name> {
  const maker = new Maker(set);
  const { generating: wasm, ...rest } = set;
  return defineScheme<Name>({
    ...set,
    maker,
    generator: wasm ? new Maker({ ...rest, wasm }) : maker,
  });
}
