import { drawCloth } from './cloth.ts';
import { drawable } from './fonts.ts';
import type { PodiumPicture } from './picture.ts';
import { drawSymbol, fillBox, type Pen } from './shapes.ts';
import { GOLD, HEIGHT, INK, MIDDLE, MUTED } from './style.ts';
import { write } from './text.ts';

/** From the winner's, in the middle. */
const STEPS_X = [MIDDLE, MIDDLE - 222, MIDDLE + 222];
const STEP_WIDTH = 210;
/** By rank, so that equal scores stand level. */
const STEPS = [
  { height: 200, colour: GOLD },
  { height: 152, colour: '#d5dae0' },
  { height: 112, colour: '#d99a62' },
];

/** The first three on steps, and the next two beneath. */
export function drawPodium(pen: Pen, { places, caption }: PodiumPicture): void {
  drawCloth(pen, 'gloom');
  const floor = HEIGHT - (places.length > STEPS_X.length ? 120 : 70);
  write(pen, drawable(caption), { x: MIDDLE, y: 44, size: 28, colour: MUTED, room: 640 });
  places.forEach(({ rank, name, score }, index) => {
    const shown = drawable(name) || '…';
    const [x, step] = [STEPS_X[index], STEPS[rank - 1]];
    if (x === undefined || !step) {
      const y = floor + 34 + 42 * (index - STEPS_X.length);
      write(pen, `${rank}. ${shown}`, { x: 150, y, size: 26, align: 'left', room: 280 });
      write(pen, score, { x: 570, y, size: 24, align: 'right', colour: MUTED });
      return;
    }
    const top = floor - step.height;
    fillBox(pen, { x, y: floor - step.height / 2, width: STEP_WIDTH, height: step.height }, step.colour, 12);
    write(pen, shown, { x, y: top - 24, size: 30, room: STEP_WIDTH - 6 });
    write(pen, String(rank), { x, y: top + 40, size: 52, colour: INK });
    write(pen, score, { x, y: top + 86, size: 24, colour: INK });
    if (rank === 1) drawSymbol(pen, 'crown', { x, y: top - 66 }, 40, GOLD);
  });
}
