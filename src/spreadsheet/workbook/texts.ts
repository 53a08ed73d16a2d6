import { type VisitPart, type Visitor, WorkbookFault } from './parts.ts';

/** Excel's own limit for one cell. */
const CELL_LENGTH_LIMIT = 32_767;

/** A cell's text, in which a workbook spells control characters as `_x000D_`. */
export function cellText(stored: string): string {
  if (stored.length > CELL_LENGTH_LIMIT) throw new WorkbookFault('hugeWorkbook');
  // A copy, since a slice would keep in memory all the XML around it.
  return Buffer.from(stored)
    .toString()
    .replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .trim();
}

/** Gathers the runs of a rich text, without the pronunciation that Japanese Excel stores beside them. */
export function richText(): Required<Visitor> & { take(): string } {
  let runs = '';
  let isShown = false;
  return {
    open(name, _, parent): void {
      isShown = name === 't' && parent !== 'rPh';
    },
    close(name, text): void {
      if (name === 't' && isShown) runs += text;
    },
    take(): string {
      const text = cellText(runs);
      runs = '';
      return text;
    },
  };
}

export async function readSharedTexts(visit: VisitPart, path: string): Promise<string[]> {
  const texts: string[] = [];
  const rich = richText();
  await visit(path, {
    open: rich.open,
    close: (name, text) => (name === 'si' ? void texts.push(rich.take()) : rich.close(name, text)),
  });
  return texts;
}
