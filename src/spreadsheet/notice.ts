/** Something in a file that was read, but that became neither data nor a fault. Each kind comes at most once. */
export type Notice =
  /** `count` lines above the data, from `line` on, were taken for a title. */
  | { readonly kind: 'title'; readonly line: number; readonly count: number }
  /** This line was taken for column names. */
  | { readonly kind: 'header'; readonly line: number }
  /** `count` lines, from `line` on, were read without what they hold in further columns. */
  | { readonly kind: 'extraColumns'; readonly line: number; readonly count: number }
  /** `count` Anki notes, from `line` on, were read without their pictures and sounds. Dictionaries only. */
  | { readonly kind: 'media'; readonly line: number; readonly count: number }
  /** Only the sheet `read` was read, although the sheets `ignored` hold something too. */
  | { readonly kind: 'otherSheets'; readonly read: string; readonly ignored: readonly string[] };

/** The notice for these lines, if there is any. */
export function noticeOf(kind: 'title' | 'extraColumns' | 'media', rows: readonly { line: number }[]): Notice[] {
  const [first] = rows;
  return first ? [{ kind, line: first.line, count: rows.length }] : [];
}
