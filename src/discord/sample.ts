import type { View } from './view.ts';

/** One kind of message at its largest, drawn by its real view. `besace doctor --channel` posts each to Discord. */
export interface Sample {
  /** What the host reads if Discord refuses it. */
  readonly name: string;
  readonly draw: () => View | Promise<View>;
}

/** From each sample's name to the way to draw it. */
export function samples(drawings: Readonly<Record<string, Sample['draw']>>): Sample[] {
  return Object.entries(drawings).map(([name, draw]) => ({ name, draw }));
}
