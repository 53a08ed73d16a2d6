import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { GlobalFonts } from '@napi-rs/canvas';

export const TEXT_FONT = 'BesaceText';
export const CARD_FONT = 'BesaceCard';

function register(file: string, family: string): Buffer {
  const path = createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${file}`);
  GlobalFonts.registerFromPath(path, family);
  return readFileSync(path);
}

/** The canvas cannot say which characters a font has, so this reads its `cmap` table (the format 12 subtable). */
function codePointsOf(font: Buffer): Set<number> {
  const cmap = font.readUInt32BE(font.indexOf('cmap') + 8);
  const fullUnicodeRecord = font.indexOf(Buffer.of(0, 3, 0, 10), cmap);
  const subtable = cmap + font.readUInt32BE(fullUnicodeRecord + 4);
  const codePoints = new Set<number>();
  for (let group = 0; group < font.readUInt32BE(subtable + 12); group++) {
    const range = subtable + 16 + group * 12;
    for (let code = font.readUInt32BE(range); code <= font.readUInt32BE(range + 4); code++) codePoints.add(code);
  }
  return codePoints;
}

register('DejaVuSerifCondensed-Bold.ttf', CARD_FONT);
const covered = codePointsOf(register('DejaVuSans-Bold.ttf', TEXT_FONT));

/**
 * What the text font can show of a name, on one line. Fancy letters become plain ones. Piled-up accents go, and so does
 * whatever the font lacks (most emoji, Chinese, Japanese, Korean), which would show as boxes.
 */
export function drawable(text: string): string {
  const plain = text
    .normalize('NFKC')
    .replace(/\s/g, ' ')
    .replace(/[\p{M}\p{C}\ufffc\ufffd]/gu, '');
  const shown = Array.from(plain, (character) => (covered.has(character.codePointAt(0) ?? 0) ? character : ' '));
  return shown
    .join('')
    .replace(/[ \u2800]+/g, ' ')
    .trim();
}
