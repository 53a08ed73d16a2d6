/** By the nearest rank. */
export function percentile(values: readonly number[], percent: number): number {
  const value = values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1];
  if (value === undefined) throw new RangeError('Nothing was measured');
  return value;
}

export function median<Run>(runs: readonly Run[], figureOf: (run: Run) => number): number {
  return percentile(runs.map(figureOf), 50);
}

/** Three significant digits, or all those of a whole number. */
export function shown(value: number): string {
  return value.toLocaleString('en', value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
}

export function printTable(heading: readonly string[], rows: readonly (readonly (string | number)[])[]): void {
  for (const cells of [heading, heading.map(() => '---'), ...rows])
    console.log(`| ${cells.map((cell) => (typeof cell === 'number' ? shown(cell) : cell)).join(' | ')} |`);
  console.log();
}
