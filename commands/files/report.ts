import type { Download } from '../../src/discord/download.ts';
import { escapeCut, small } from '../../src/discord/markdown.ts';
import { refusal, type Attachment, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import type { Logger } from '../../src/runtime/log.ts';
import type { Notice } from '../../src/spreadsheet/notice.ts';
import type { FileRefusal } from '../../src/spreadsheet/refusal.ts';

// What a member is told about a file that they sent, be it a dictionary or a catalogue.

const LINES_SHOWN = 15;

export type Unread = FileRefusal | Exclude<Download, { kind: 'downloaded' }>;

export function causeOf({ t: { files } }: I18n, unread: Unread): string {
  if (unread.kind !== 'refused') return files.refusals[unread.kind];
  if (unread.cause === 'unsupported') return files.unsupported[unread.format];
  return 'line' in unread ? files.refusalsAtLine[unread.cause](unread.line) : files.refusals[unread.cause];
}

/** The member is told, but only the host can see that it happens often. Never the file's name, which is theirs. */
export function logReaderFailure(log: Logger, { cause }: FileRefusal, bytes: number): void {
  if (cause === 'readerDied' || cause === 'tooSlow') log.warn({ cause, bytes }, 'file reader failed');
}

export function unreadView(i18n: I18n, unread: Unread): View {
  return refusal(causeOf(i18n, unread), small(i18n.t.files.unchanged));
}

export function noticeLines({ t: { files } }: I18n, notices: readonly Notice[]): string[] {
  const wordingOf = (notice: Notice): string => {
    if (notice.kind === 'header') return files.header(notice.line);
    if (notice.kind === 'otherSheets') return files.otherSheets(escapeCut(notice.read, 60), notice.ignored.length);
    return files.notices[notice.kind](notice.line, notice.count);
  };
  return notices.map(wordingOf).map(small);
}

export interface LineReport {
  readonly lines: readonly string[];
  /** The whole list, when it is too long for a message. */
  readonly files: readonly Attachment[];
}

/** `total` exceeds the faults given when the reader stopped detailing them. */
export function lineReport(
  { t }: I18n,
  faults: readonly { line: number; wording: string }[],
  total = faults.length,
): LineReport {
  const firstOf = (limit: number): string[] => {
    const lines = faults.slice(0, limit).map(({ line, wording }) => t.files.atLine(line, wording));
    return total > lines.length ? [...lines, t.files.moreLines(total - lines.length)] : lines;
  };
  const attaches = faults.length > LINES_SHOWN;
  return {
    lines: firstOf(LINES_SHOWN),
    files: attaches ? [{ name: t.files.reportName, bytes: Buffer.from(`${firstOf(Infinity).join('\n')}\n`) }] : [],
  };
}
