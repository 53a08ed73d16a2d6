import type { Pair } from '../src/war/rules/cards.ts';

export interface Measure {
  readonly value: number;
  /** A percentage, unless it counts rounds. */
  readonly isRounds?: boolean;
  /** Absent for a figure that is only shown. */
  readonly target?: Pair<number>;
}

/** One table of the report. */
export interface Section {
  readonly heading: readonly string[];
  readonly rows: readonly (readonly (string | Measure)[])[];
}

/** `tolerance` is in points, and applies to percentages alone. */
function isMet({ value, isRounds, target = [-Infinity, Infinity] }: Measure, tolerance = 0): boolean {
  const slack = isRounds ? 0 : tolerance;
  return value >= target[0] - slack && value <= target[1] + slack;
}

function shown({ value, isRounds }: Measure): string {
  return isRounds ? String(value) : `${value.toFixed(1)}%`;
}

/** A line for each target that is missed. */
export function missedTargets(sections: readonly Section[], tolerance = 0): string[] {
  return sections.flatMap(({ heading, rows }) =>
    rows.flatMap((row) =>
      row.flatMap((cell, column) => {
        if (typeof cell === 'string' || isMet(cell, tolerance)) return [];
        const name = row.find((each) => typeof each === 'string');
        return `${name}, ${heading[column]}: ${shown(cell)}, not ${cell.target?.join(' to ')}`;
      }),
    ),
  );
}

export function markdownOf({ heading, rows }: Section): string {
  const texts = rows.map((row) => row.map((cell) => (typeof cell === 'string' ? cell : shown(cell))));
  return [heading, heading.map(() => '---'), ...texts].map((cells) => `| ${cells.join(' | ')} |\n`).join('');
}
