import { format, getFormatFromId, isDateFormat, isValidFormat } from 'numfmt';
import type { VisitPart } from './parts.ts';

/** A number as its cell displays it in French: `007`, `50%`, `1/2` or `14/07/1789`. */
export type Display = (value: number, style: number) => string;

// A workbook leaves these built-in formats to the reader's region.
const FRENCH_FORMATS = new Map([
  [14, 'dd/mm/yyyy'],
  [15, 'dd-mmm-yy'],
  [16, 'dd-mmm'],
  [20, 'hh:mm'],
  [21, 'hh:mm:ss'],
  [22, 'dd/mm/yyyy hh:mm'],
]);
const DAYS_FROM_1900_TO_1904 = 1462;
const FORMAT_LENGTH_LIMIT = 255;

export async function readDisplay(visit: VisitPart, path: string, countsFrom1904: boolean): Promise<Display> {
  const custom = new Map<number, string>();
  const styles: number[] = [];
  await visit(path, {
    open(name, { numFmtId, formatCode = '' }, parent): void {
      if (name === 'xf' && parent === 'cellXfs') styles.push(Number(numFmtId ?? 0));
      if (name !== 'numFmt' || parent !== 'numFmts') return;
      const isUsable = formatCode.length <= FORMAT_LENGTH_LIMIT && isValidFormat(formatCode);
      custom.set(Number(numFmtId), isUsable ? formatCode : '');
    },
  });
  return (value, style) => {
    const id = styles[style] ?? 0;
    const code = custom.get(id) ?? FRENCH_FORMATS.get(id) ?? getFormatFromId(id);
    // All 15 digits, where a narrow column would show an ISBN as 9,78207E+12.
    if (!code || /^(?:general|@)$/i.test(code)) return String(Number(value.toPrecision(15))).replace('.', ',');
    const shift = countsFrom1904 && value >= 1 && isDateFormat(code) ? DAYS_FROM_1900_TO_1904 : 0;
    return format(code, value + shift, { locale: 'fr', throws: false }).trim();
  };
}
