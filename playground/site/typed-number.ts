const GROUPED = /^[1-9]\d{0,2}([\s,.'’])\d{3}(?:\1\d{3})*$/;

function readDigits(text: string): string | undefined {
  if (/^\d+$/.test(text)) return text;
  return GROUPED.test(text) ? text.replace(/\D/g, '') : undefined;
}

function withSign(text: string, read: (unsigned: string) => number): number {
  return (/^[-−]/.test(text) ? -1 : 1) * read(text.replace(/^[-−+]/, ''));
}

/** `1000`, `1 000`, `1,000` or `1.000`. Anything else is NaN. */
export function readInteger(text: string): number {
  return withSign(text, (unsigned) => Number(readDigits(unsigned)));
}

/** Either mark can start the decimals. Where it could also group thousands, as in `1,000`, the language decides. */
export function readDecimal(text: string, locale: string): number {
  return withSign(text, (unsigned) => {
    const [, whole = '', mark, decimals] = /^(.*)([,.])(\d+)$/.exec(unsigned) ?? [];
    const isOwnMark = mark === (locale === 'fr' ? ',' : '.');
    if (!mark || (!isOwnMark && GROUPED.test(unsigned))) return Number(readDigits(unsigned));
    return whole.includes(mark) ? NaN : Number(`${readDigits(whole || '0')}.${decimals}`);
  });
}
