// Numbers and tables as text. A table is aligned Markdown, which suits a terminal too.

/** Three significant digits. */
export const figure = (value: number) =>
  value.toLocaleString('en', { maximumSignificantDigits: 3 });

export function duration(seconds: number): string {
  if (seconds >= 0.9995) return `${figure(seconds)} s`;
  return seconds >= 0.0009995 ? `${figure(seconds * 1e3)} ms` : `${figure(seconds * 1e6)} µs`;
}

export const percent = (share: number) => `${Math.round(100 * share)}%`;

/** An empty cell for what was not measured. */
export const cell = <T>(value: T | undefined, show: (value: T) => string) =>
  value === undefined ? '' : show(value);

/** The first `labels` columns hold words. Rows and columns that have nothing else are left out. */
export function table(head: string[], body: string[][], labels = 1): string {
  const filled = body.filter((row) => row.slice(labels).some(Boolean));
  if (filled.length === 0) return '';
  // A first label that repeats the one above says nothing.
  const rows = filled.map((row, i) => (row[0] === filled[i - 1]?.[0] ? row.with(0, '') : row));
  const columns = [...head.keys()].filter((at) => rows.some((row) => row[at]));
  const widths = head.map((title, at) =>
    Math.max(3, title.length, ...rows.map((row) => row[at].length)),
  );
  const line = (row: string[]) =>
    `| ${columns.map((at) => row[at][at < labels ? 'padEnd' : 'padStart'](widths[at])).join(' | ')} |`;
  const rule = widths.map((width, at) => (at < labels ? '-' : ':').padStart(width, '-'));
  return [head, rule, ...rows].map(line).join('\n');
}

export const list = (items: (string | undefined)[]) =>
  items.flatMap((item) => (item ? `- ${item}` : [])).join('\n');

/** A title goes when its text is empty. */
export const titled = (title: string, text: string) => text && `${title}\n\n${text}`;
export const paragraphs = (parts: string[]) => `\n${parts.filter(Boolean).join('\n\n')}`;
