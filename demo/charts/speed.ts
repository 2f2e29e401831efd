// One row for each set, and one point for each build, on a logarithmic scale of time.
import * as Plot from '@observablehq/plot';
import { CRATES, SUBJECTS } from '../../bench/record.ts';
import { findSet, markedName, standingOf } from '../catalog.ts';
import { type Build, ED25519, seriesOf, type Timing } from '../timings.ts';
import { formatTime } from '../ui/format.ts';

const ROW_HEIGHT = 38;
const LETTER_WIDTH = 6.8;
/** A little more than the font's size, since Plot takes letters to be narrow. */
const EM = 12.5;
const FIGURES_WIDTH = 80;
const TICK_WIDTH = 45;
/** With less room than this between them, names and figures go above the points. */
const LEAST_PLOT_WIDTH = 240;
const NAME_COLOURS: Record<string, string> = { study: 'var(--caution)', broken: 'var(--bad)' };

function labelOf(name: string) {
  const scheme = findSet(name);
  const colour = scheme && NAME_COLOURS[standingOf(scheme).kind];
  return { name, text: scheme ? markedName(scheme) : name, colour: colour ?? 'var(--ink)' };
}

export interface Axes {
  rows: string[];
  /** The least and the greatest time of all the charts that stand side by side. */
  extent: [number, number];
}

export function speedPlot(
  timings: Timing[],
  { rows, extent }: Axes,
  width: number,
  missing: string,
) {
  const of = (build: Build | undefined) => timings.filter((timing) => timing.build === build);
  const at = { x: 'milliseconds', y: 'set' };
  const title = ({ set, build, milliseconds }: Timing) =>
    `${build ? SUBJECTS[build] : set}: ${formatTime(milliseconds)}`;
  // charts.css colours each by its class, like the legend.
  const points = (build: Build | undefined) =>
    Plot.dot(of(build), {
      ...at,
      r: 5,
      title,
      className: `series ${build ? seriesOf(build) : 'ed25519'}`,
    });
  const decades = Array.from({ length: 10 }, (_, i) => 10 ** (i - 3));
  const labels = [...rows, ED25519].map(labelOf);
  const namesWidth = LETTER_WIDTH * Math.max(...labels.map(({ text }) => text.length)) + 12;
  const stacked = width - namesWidth - FIGURES_WIDTH < LEAST_PLOT_WIDTH;
  const [left, right, dy] = stacked ? [0, 0, -15] : [namesWidth, FIGURES_WIDTH, 0];
  const crowded = Math.log10(extent[1] / extent[0]) > (width - left - right) / TICK_WIDTH;
  const headlineOf = (name: string) =>
    [...of('wasm-simd'), ...of(undefined)].find(({ set }) => set === name);
  const [least, most] = [extent[0] / 1.5, extent[1] * 1.5];
  const ticks = decades.filter(
    (time, i) => time > least && time < most && !(crowded && i % 2 === 0),
  );
  // Under names that stand above the points, an upright line is cut into a piece for each row.
  const upright = (times: number[], style: Plot.MarkOptions) =>
    stacked
      ? Plot.tickX(
          times.flatMap((milliseconds) => labels.map(({ name }) => ({ milliseconds, set: name }))),
          { ...at, ...style, inset: 14 },
        )
      : Plot.ruleX(times, style);
  return Plot.plot({
    width,
    height: (ROW_HEIGHT - dy / 2) * (rows.length + 1) + 30,
    marginTop: 4 - dy / 2,
    marginLeft: left,
    marginRight: right,
    ariaLabel: 'Time for one call, by set and build, as in the table below',
    x: {
      type: 'log',
      domain: [least, most],
      ticks,
      tickFormat: formatTime,
      tickSize: 0,
      label: null,
    },
    y: { type: 'band', domain: [...rows, ED25519], axis: null },
    marks: [
      Plot.text(labels, {
        y: 'name',
        text: 'text',
        frameAnchor: 'left',
        dx: -left,
        dy,
        fill: 'colour',
        // In ems. Above the points, a name shares its line with the figure.
        lineWidth: stacked ? (width - FIGURES_WIDTH) / EM : undefined,
        textOverflow: stacked ? 'ellipsis-middle' : undefined,
        fontWeight: 500,
      }),
      upright(ticks, { strokeOpacity: 0.1 }),
      upright(
        of(undefined).map(({ milliseconds }) => milliseconds),
        { stroke: 'var(--soft)', strokeDasharray: '2 4' },
      ),
      Plot.ruleY(timings, {
        ...Plot.groupY({ x1: 'min', x2: 'max' }, at),
        stroke: 'var(--edge)',
        strokeWidth: 2,
      }),
      points(undefined),
      ...CRATES.map(points),
      points('native-scalar'),
      points('wasm-scalar'),
      points('native-neon'),
      points('native-avx2'),
      points('wasm-simd'),
      Plot.text(labels, {
        y: 'name',
        text: ({ name }) => {
          const headline = headlineOf(name);
          return headline ? formatTime(headline.milliseconds) : missing;
        },
        fill: ({ name }) => (headlineOf(name)?.build ? 'var(--accent)' : 'var(--soft)'),
        frameAnchor: 'right',
        dx: right,
        dy,
        fontWeight: 600,
      }),
    ],
  });
}
