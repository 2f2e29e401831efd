// docs/performance.svg: each main set in wasm and natively, beside the fastest other code.
import { createRequire } from 'node:module';
import * as Plot from '@observablehq/plot';
import { CRATES, fastestOf, OPERATIONS, PACKAGES, type Recorded, type Subject } from '../record.ts';
import { duration } from './format.ts';

const SERIES: [title: string, readonly Subject[], colour: string, symbol: Plot.SymbolName][] = [
  ['fastest other npm package', PACKAGES, '#999999', 'cross'],
  ["fastest of others' native code", CRATES, '#d55e00', 'square'],
  ['our native build', ['native-avx2', 'native-neon'], '#009e73', 'triangle'],
  ['our wasm', ['wasm-simd'], '#0072b2', 'circle'],
];
const CHARTED = ['sign', 'verify', 'verifyBytes', 'keygen'] as const;

/** linkedom is installed with the peers, since only a recording needs it. */
function newDocument(): Document {
  try {
    return createRequire(new URL('../peers/', import.meta.url))('linkedom').parseHTML(
      '<html></html>',
    ).document;
  } catch (cause) {
    throw new Error('The chart needs: npm install --prefix bench/peers', { cause });
  }
}

export function chart({ sets, machine }: Recorded): string {
  const shown = Object.entries(sets).filter(
    ([set, { main }]) => main && !/padded|Matrix/.test(set),
  );
  const points = shown.flatMap(([set, { timings }]) =>
    SERIES.flatMap(([subject, subjects]) =>
      CHARTED.map((call) => {
        const seconds = fastestOf(timings, subjects, call)?.seconds;
        return { set, call: OPERATIONS[call], subject, seconds };
      }),
    ),
  );
  const domain = SERIES.map(([title]) => title);
  const key = SERIES.toReversed().flatMap(([title, , fill, symbol], i) => {
    const dx = [0, 100, 240, 450][i];
    const place = { frameAnchor: 'top-left', fx: () => OPERATIONS.sign, dx, dy: -48 } as const;
    return [
      Plot.dot([0], { ...place, fill, symbol, r: 4.5 }),
      Plot.text([title], { ...place, dx: place.dx + 10, lineAnchor: 'middle' }),
    ];
  });
  const svg = Plot.plot({
    document: newDocument(),
    width: 1000,
    height: 120 + 30 * shown.length,
    marginLeft: 125,
    marginTop: 68,
    marginBottom: 50,
    ariaLabel: 'Times of our wasm, our native build and the fastest other code, for each set',
    x: {
      type: 'log',
      label: `Time for one call, on ${machine.cpu} (left is faster)`,
      labelAnchor: 'center',
      labelArrow: false,
      labelOffset: 40,
      inset: 10,
      ticks: [1e-5, 1e-3, 1e-1],
      tickFormat: duration,
      grid: true,
    },
    y: { domain: shown.map(([set]) => set), label: null, grid: true, tickSize: 0 },
    fx: { label: null, domain: CHARTED.map((call) => OPERATIONS[call]) },
    color: { domain, range: SERIES.map(([, , colour]) => colour) },
    symbol: { domain, range: SERIES.map(([, , , symbol]) => symbol) },
    marks: [
      Plot.frame({ stroke: '#ccc' }),
      Plot.dot(points, {
        x: 'seconds',
        y: 'set',
        fx: 'call',
        fill: 'subject',
        symbol: 'subject',
        r: 4.5,
      }),
      ...key,
    ],
  });
  svg.querySelector('style')?.remove(); // its rules are for a chart inside a page
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  svg.setAttribute('style', 'background: white; color: #222; font-size: 12px');
  return `${svg.outerHTML}\n`;
}
