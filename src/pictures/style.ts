import type { Both } from './picture.ts';

/** A phone shows a picture at about half this size, so no text is under 20 pixels. */
export const WIDTH = 720;
export const HEIGHT = 480;
export const MIDDLE = WIDTH / 2;

export const SIDES = [0, 1] as const;
/** The middle of each player's half of the table. */
export const COLUMNS: Both<number> = [186, WIDTH - 186];
/** Blue and orange stay apart for colour-blind eyes. */
export const SIDE_COLOURS: Both<string> = ['#7cc8ff', '#ffa95e'];

export const IVORY = '#fffaf0';
export const INK = '#1d1b26';
export const RED = '#c8102e';
export const GOLD = '#f4c64d';
export const MUTED = '#cfe0d6';
export const SHADE = 'rgba(0, 0, 0, 0.38)';
