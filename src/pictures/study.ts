import { drawCloth } from './cloth.ts';
import { drawable } from './fonts.ts';
import { fillBox, strokeBox, type Box, type Pen, type Point } from './shapes.ts';
import type { Chart, ClassPicture, ProgressPicture, SlotsPicture, StudyPicture } from './study-picture.ts';
import { GOLD, INK, IVORY, MIDDLE, MUTED, SIDE_COLOURS, WIDTH } from './style.ts';
import { write } from './text.ts';

const [BLUE, ORANGE] = SIDE_COLOURS;
const FAINT = 'rgba(255, 255, 255, 0.22)';
const [LEFT, RIGHT] = [36, WIDTH - 36];
/** More characters than a cell can take. */
const LONGEST = 64;

function cellText(text: string): string {
  return drawable(text.slice(0, LONGEST)) || '…';
}

function drawSlots(pen: Pen, { words, slots, firstFree }: SlotsPicture): void {
  const arrays = [
    { side: 'key', title: words.keys, x: 246, width: 244 },
    { side: 'value', title: words.values, x: 536, width: 304 },
  ] as const;
  for (const { title, x } of arrays) write(pen, title, { x, y: 42, size: 26, colour: GOLD });
  slots.forEach(({ slot, entry }, line) => {
    const y = 92 + line * 48;
    const colour = slot === firstFree ? GOLD : MUTED;
    write(pen, String(slot), { x: 110, y, size: 24, colour, align: 'right' });
    for (const { side, x, width } of arrays) {
      const cell = { x, y, width, height: 42 };
      if (entry) fillBox(pen, cell, IVORY, 6);
      else strokeBox(pen, cell, slot === firstFree ? GOLD : FAINT, 2, 6);
      const content = entry ? cellText(entry[side]) : words.free;
      write(pen, content, { x, y, size: entry ? 24 : 20, colour: entry ? INK : colour, room: width - 16 });
    }
  });
}

/** Each part is a share of the whole bar, from 0 to 1. What they leave is faint. */
function drawShares(pen: Pen, bar: Box, parts: readonly (readonly [share: number, colour: string])[]): void {
  fillBox(pen, bar, FAINT, 6);
  pen.save();
  pen.clip();
  let left = bar.x - bar.width / 2;
  for (const [share, colour] of parts) {
    pen.fillStyle = colour;
    pen.fillRect(left, bar.y - bar.height / 2, bar.width * share, bar.height);
    left += bar.width * share;
  }
  pen.restore();
}

function drawLegend(pen: Pen, { x, y }: Point, keys: readonly (readonly [caption: string, colour: string])[]): void {
  let left = x;
  for (const [caption, colour] of keys) {
    fillBox(pen, { x: left + 8, y, width: 16, height: 16 }, colour, 3);
    left += 40 + write(pen, caption, { x: left + 22, y, size: 20, align: 'left' });
  }
}

function drawChart(pen: Pen, { title, columns }: Chart, left: number, width: number, colour: string): void {
  const [floor, tallest] = [380, 170];
  const most = Math.max(1, ...columns.map(({ total }) => total));
  const step = width / columns.length;
  write(pen, title, { x: left + width / 2, y: 150, size: 22, colour: GOLD, room: width });
  pen.fillStyle = FAINT;
  pen.fillRect(left, floor, width, 2);
  columns.forEach(({ label, total, missed = 0 }, index) => {
    const [x, height] = [left + step * (index + 0.5), (tallest * total) / most];
    pen.fillStyle = colour;
    pen.fillRect(x - step * 0.36, floor - height, step * 0.72, height);
    pen.fillStyle = ORANGE;
    pen.fillRect(x - step * 0.36, floor - height, step * 0.72, (tallest * missed) / most);
    const figure = total < 1000 ? String(total) : `${Math.round(total / 1000)}k`;
    write(pen, figure, { x, y: floor - height - 16, size: 20 });
    write(pen, label, { x, y: floor + 22, size: 20, colour: MUTED, room: step });
  });
}

function drawProgress(pen: Pen, { shares: { known, learning, fresh }, past, coming, words }: ProgressPicture): void {
  const all = Math.max(1, known.count + learning.count + fresh.count);
  drawShares(pen, { x: MIDDLE, y: 52, width: RIGHT - LEFT, height: 32 }, [
    [known.count / all, BLUE],
    [learning.count / all, ORANGE],
  ]);
  drawLegend(pen, { x: LEFT, y: 94 }, [
    [known.caption, BLUE],
    [learning.caption, ORANGE],
    [fresh.caption, FAINT],
  ]);
  drawChart(pen, past, LEFT - 8, 352, BLUE);
  drawChart(pen, coming, RIGHT - 287, 294, IVORY);
  drawLegend(pen, { x: LEFT, y: 442 }, [
    [words.right, BLUE],
    [words.missed, ORANGE],
  ]);
}

function drawClass(pen: Pen, { words, size, followers }: ClassPicture): void {
  drawLegend(pen, { x: 246, y: 40 }, [
    [words.known, BLUE],
    [words.seen, ORANGE],
  ]);
  followers.forEach(({ name, seen, known }, line) => {
    const y = 82 + line * 40;
    write(pen, cellText(name), { x: 232, y, size: 22, align: 'right', room: 200 });
    drawShares(pen, { x: 386, y, width: 280, height: 26 }, [
      [known / Math.max(1, size), BLUE],
      [(seen - known) / Math.max(1, size), ORANGE],
    ]);
    write(pen, `${known} / ${seen}`, { x: 538, y, size: 20, align: 'left', room: 164 });
  });
}

export function drawStudy(pen: Pen, picture: StudyPicture): void {
  drawCloth(pen, 'slate');
  if (picture.kind === 'slots') drawSlots(pen, picture);
  else if (picture.kind === 'progress') drawProgress(pen, picture);
  else drawClass(pen, picture);
}
