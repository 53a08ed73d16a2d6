import type { Download } from '../../src/core/discord/attachments.ts';
import { escapeCut, small } from '../../src/core/discord/markdown.ts';
import { refusal, type OutgoingFile, type View } from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import type { Logger } from '../../src/core/log.ts';
import type { FileRefusal, ReadWarning } from '../../src/files/grid.ts';
import { fileTexts } from './texts.ts';

// What a member is told about a file that they sent, be it a dictionary or a catalogue.

const LINES_SHOWN = 15;

type Unread = FileRefusal | Exclude<Download, { kind: 'downloaded' }>;

export function causeOf({ language }: I18n, unread: Unread): string {
  const files = fileTexts[language];
  if (unread.kind !== 'refused') return files.refusals[unread.kind];
  if (unread.cause === 'unsupported') return files.unsupported[unread.format];
  return 'line' in unread ? files.refusalsAtLine[unread.cause](unread.line) : files.refusals[unread.cause];
}

/** The member is told, but only the host can see that it happens often. Never the file's name, which is theirs. */
export function logReaderFailure(log: Logger, { cause }: FileRefusal, bytes: number): void {
  if (cause === 'readerDied' || cause === 'tooSlow') log.warn({ cause, bytes }, 'file reader failed');
}

export function unreadView(i18n: I18n, unread: Unread): View {
  return refusal(causeOf(i18n, unread), small(fileTexts[i18n.language].unchanged));
}

export function noticeLines({ language }: I18n, notices: readonly ReadWarning[]): string[] {
  const files = fileTexts[language];
  const wordingOf = (notice: ReadWarning): string => {
    if (notice.kind === 'header') return files.header(notice.line);
    if (notice.kind === 'otherSheets') return files.otherSheets(escapeCut(notice.read, 60), notice.ignored.length);
    return files.notices[notice.kind](notice.line, notice.count);
  };
  return notices.map(wordingOf).map(small);
}

export interface LineReport {
  readonly lines: readonly string[];
  /** The whole list, when it is too long for a message. */
  readonly files: readonly OutgoingFile[];
}

/** `total` exceeds the faults given when the reader stopped detailing them. */
export function lineReport(
  { language }: I18n,
  faults: readonly { line: number; wording: string }[],
  total = faults.length,
): LineReport {
  const firstOf = (limit: number): string[] => {
    const lines = faults.slice(0, limit).map(({ line, wording }) => fileTexts[language].atLine(line, wording));
    return total > lines.length ? [...lines, fileTexts[language].moreLines(total - lines.length)] : lines;
  };
  const attaches = faults.length > LINES_SHOWN;
  return {
    lines: firstOf(LINES_SHOWN),
    files: attaches
      ? [{ name: fileTexts[language].reportName, bytes: Buffer.from(`${firstOf(Infinity).join('\n')}\n`) }]
      : [],
  };
}
