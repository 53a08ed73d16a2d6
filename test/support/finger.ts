// Finds the buttons that a second tap would hit, with a rough model of a message on a screen. Positions are in pixels
// from its bottom left corner, since a chat is anchored there.

import type { Button, Component, Message } from '../../playground/discord/index.ts';
import { idOf, read, type Member } from './member.ts';

/** The room inside a message on a small phone, a large one and a desktop. */
const WIDTHS = [260, 310, 520];

const [LETTER, LINE, BUTTON, GAP, PADDING] = [7.4, 22, 32, 8, 30];

interface Box {
  button: Button;
  left: number;
  right: number;
  bottom: number;
}

const letters = new Intl.Segmenter();
const widthOf = (text: string) => [...letters.segment(text)].length * LETTER;
const buttonWidth = ({ label = '' }: Button) => widthOf(label) + PADDING;

function textHeight(part: Message['components'][number], width: number) {
  const shown = read({ content: '', components: [part] }).replace(/<(\/[^:>]+):\d+>/g, '$1');
  return shown.split('\n').reduce((height, line) => height + LINE * Math.max(1, Math.ceil(widthOf(line) / width)), 0);
}

/** Its height, and its buttons from its own bottom. */
function layOut(part: Component, width: number): [number, Box[]] {
  if (part.type === 10) return [textHeight(part, width), []];
  if (part.type === 9 && part.accessory.type === 2) {
    const left = width - buttonWidth(part.accessory);
    const height = Math.max(BUTTON, textHeight(part, left - GAP));
    return [height, [{ button: part.accessory, left, right: width, bottom: height - BUTTON }]];
  }
  if (part.type !== 1) return [GAP, []];
  const lines: Omit<Box, 'bottom'>[][] = [[]];
  for (const button of part.components) {
    if (button.type !== 2) continue;
    let left = (lines[0]!.at(-1)?.right ?? -GAP) + GAP;
    if (left > 0 && left + buttonWidth(button) > width) {
      lines.unshift([]);
      left = 0;
    }
    lines[0]!.push({ button, left, right: left + buttonWidth(button) });
  }
  const boxes = lines.flatMap((line, index) => line.map((box) => ({ ...box, bottom: index * (BUTTON + GAP) })));
  return [lines.length * (BUTTON + GAP) - GAP, boxes];
}

/** Of messages that follow each other, the last at the bottom. */
function boxesOf(messages: Message[], width: number) {
  const boxes: Box[] = [];
  let bottom = 0;
  for (const { components } of messages.toReversed()) {
    for (const part of components.flatMap((each) => (each.type === 17 ? each.components : [])).toReversed()) {
      const [height, own] = layOut(part, width);
      boxes.push(...own.map((box) => ({ ...box, bottom: box.bottom + bottom })));
      bottom += height + GAP;
    }
    bottom += 2 * LINE;
  }
  return boxes;
}

/** Does `act`, and gives the enabled buttons that then touch the middle of that button, at any width. */
async function underFinger(message: Message, id: string, act: () => Promise<Message[]>) {
  const before = structuredClone(message);
  const added = (await act()).filter((each) => each.id !== message.id);
  const met = WIDTHS.flatMap((width) => {
    const pressed = boxesOf([before], width).find(({ button }) => button.custom_id === id)!;
    const middle = (pressed.left + pressed.right) / 2;
    return boxesOf([message, ...added], width)
      .filter(
        ({ left, right, bottom }) =>
          left < middle + GAP && right > middle - GAP && Math.abs(bottom - pressed.bottom) < BUTTON - GAP,
      )
      .flatMap(({ button }) => (button.disabled ? [] : [button]));
  });
  return [...new Map(met.map((button) => [button.custom_id, button])).values()];
}

/** Presses a button, and gives the enabled ones that a second tap could hit. */
export function tap(member: Member, message: Message, label: string, beside?: string) {
  const id = idOf(message, label, beside);
  return underFinger(message, id, async () => {
    const answer = await member.click(message, id);
    return [answer.message, ...answer.followUps];
  });
}
