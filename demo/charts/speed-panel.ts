// One speed chart, with its legend, its caption and the table of all its figures.
import { SUBJECTS } from '../../bench/record.ts';
import {
  ED25519,
  OPERATIONS,
  type Operation,
  operations,
  seriesIn,
  type Timing,
} from '../timings.ts';
import { element, tableRow } from '../ui/dom.ts';
import { formatTime } from '../ui/format.ts';
import { Chart } from './chart.ts';
import type { Axes, speedPlot } from './speed.ts';

function tableOf(timings: Timing[], missing: string): HTMLElement[] {
  const headings = ['Set and build', ...Object.values(OPERATIONS)];
  const head = element('tr', {}, ...headings.map((text) => element('th', { scope: 'col' }, text)));
  const rows = timings
    .filter(({ operation }) => operation === 'sign')
    .map(({ set, build }) => {
      const cell = (operation: Operation) => {
        const found = timings.find(
          (other) => other.set === set && other.build === build && other.operation === operation,
        );
        return found ? formatTime(found.milliseconds) : missing;
      };
      const how = element('small', {}, build ? SUBJECTS[build] : 'built in');
      return tableRow(element('span', {}, set, ' ', how), ...operations.map(cell));
    });
  return [element('thead', {}, head), element('tbody', {}, ...rows)];
}

export class SpeedPanel {
  timings: Timing[] = [];
  readonly #figure: HTMLElement;
  readonly #chart: Chart;
  readonly #missing: string;

  /** `missing` stands in the place of a time that the panel does not have. */
  constructor(figure: HTMLElement, missing: string) {
    this.#missing = missing;
    this.#figure = figure;
    this.#chart = new Chart(this.#part('.chart'));
  }

  #part(selector: string): HTMLElement {
    return this.#figure.querySelector(selector) as HTMLElement;
  }

  fill(timings: Timing[], caption: string): void {
    this.timings = timings;
    const entries = seriesIn(timings).map((series) =>
      element(
        'li',
        { className: `series ${series}` },
        series === 'peer' ? 'others’ native code' : SUBJECTS[series],
      ),
    );
    this.#part('.legend').replaceChildren(...entries);
    this.#part('figcaption').textContent = caption;
    this.#part('table').replaceChildren(...tableOf(timings, this.#missing));
    this.#part('details').hidden = false;
  }

  select(operation: Operation, rows: string[]): Timing[] {
    return this.timings.filter(
      (timing) => timing.operation === operation && [...rows, ED25519].includes(timing.set),
    );
  }

  draw(operation: Operation, axes: Axes, plot: typeof speedPlot): void {
    if (this.timings.length === 0) return;
    this.#chart.show((width) =>
      plot(this.select(operation, axes.rows), axes, width, this.#missing),
    );
  }
}
