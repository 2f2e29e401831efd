// Reads what V8 prints with --print-wasm-code and --trace-wasm-inlining.

/** A pattern that matches any of the patterns in `list`, whole. */
export const any = (list) => new RegExp(`^(${list.trim().split(/\s+/).join('|')})$`);
export const number = (text) => (text[0] === '-' ? -BigInt(text.slice(1)) : BigInt(text));

const hex = (digits) => parseInt(digits, 16);
const section = (text, title) => text.match(`\\n${title}.*\\n([^]*?)\\n\\n`)?.[1] ?? '';

function parseFunction(text, inlined) {
  const field = (name) => text.match(`\\n${name}: (.*)`)[1];
  const accesses = section(text, 'Protected instructions').match(/\b[\da-f]+\b/g) ?? [];
  const guarded = new Set(accesses.map(hex));
  const positions = [...section(text, 'Source positions').matchAll(/^ +([\da-f]+) +(\d+)/gm)];
  const lines = section(text, 'Instructions').split('\n');
  const instructions = lines.map((line) => {
    const [, address, offset, bytes, code] = line.match(/^0x(\w+) +(\w+) +(\w+) +([^;]*)/) ?? [];
    if (!address) throw new Error(`Could not read "${line}" in ${field('name')}`);
    const source = Number(positions.findLast(([, at]) => hex(at) <= hex(offset))?.[2]);
    return {
      address: hex(address),
      offset,
      bytes,
      text: code.replace('REX.W ', '').replace(/ +/g, ' ').trim(),
      source,
      // The source is sure to be that of an access only if the access could be out of bounds.
      position: guarded.has(hex(offset)) ? source : undefined,
    };
  });
  // On x86-64 TurboFan may load a value only for its trap, and at once read the same place again.
  instructions.forEach((instruction, i) => {
    const [, register, place] = instructions[i - 1]?.text.match(/^mov\w+ (\w+),(\[.*\])$/) ?? [];
    if (place && !place.includes(register) && instruction.text.includes(place)) {
      instruction.position ??= instructions[i - 1].position;
    }
  });
  const size = instructions.reduce((sum, { bytes }) => sum + bytes.length / 2, 0);
  if (size !== Number(text.match(/Instructions \(size = (\d+)/)[1])) {
    throw new Error(`Could not read all the code of ${field('name')}`);
  }
  return {
    name: field('name'),
    index: Number(field('index')),
    compiler: field('compiler'),
    inlined: (field('compiler') === 'TurboFan' && inlined.get(field('index'))) || [],
    instructions,
  };
}

export function parseListing(text) {
  const inlined = new Map();
  const callees = [];
  return text.split('--- End code ---').flatMap((part) => {
    // The trace of several functions may come before the code of any.
    const trace = /^\[function (\d+): emitted|inlining .* to function (\d+)\]$/gm;
    for (const [, finished, callee] of part.matchAll(trace)) {
      if (callee) callees.push(Number(callee));
      else inlined.set(finished, callees.splice(0));
    }
    // What comes before may be a wrapper for calls from JavaScript, which passes no secret.
    const [, code] = part.split('--- WebAssembly code ---');
    return code?.includes('\nkind: wasm function\n') ? parseFunction(code, inlined) : [];
  });
}
