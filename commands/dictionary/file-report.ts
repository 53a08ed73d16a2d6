// What a member is told about a file that they sent, whether it holds a dictionary or a shop's catalogue.

import type { Download } from '../../src/core/discord/attachments.ts';
import { escapeCut, small } from '../../src/core/discord/markdown.ts';
import { refusal, type OutgoingFile, type View } from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import type { Logger } from '../../src/core/log.ts';
import type { FileRefusal, ReadWarning } from '../../src/files/grid.ts';
import { fileTexts } from './texts.ts';

export const FAULTS_SHOWN = 15;
const NAMES_SHOWN = 8;
const NAME_ROOM = 30;

type Unread = FileRefusal | Exclude<Download, { kind: 'downloaded' }>;

export function unreadView(i18n: I18n, unread: Unread): View {
  return refusal(explainUnread(i18n, unread), small(fileTexts[i18n.language].unchanged));
}

export function explainUnread({ language }: I18n, unread: Unread): string {
  const t = fileTexts[language];
  if (unread.kind !== 'refused') return t.refusals[unread.kind];
  if (unread.cause === 'unsupported') return t.unsupported[unread.format];
  return 'line' in unread ? t.refusalsAtLine[unread.cause](unread.line) : t.refusals[unread.cause];
}

/** Lets the host see whether readers fail often. The file's name is personal data, so it is never logged. */
export function logReaderFailure(log: Logger, { cause }: FileRefusal, bytes: number): void {
  if (cause === 'readerBroken') log.error({ bytes }, 'file reader is broken');
  if (cause === 'readerDied' || cause === 'tooSlow') log.warn({ cause, bytes }, 'file reader failed');
}

export function noticeLines({ language }: I18n, notices: readonly ReadWarning[]): string[] {
  const t = fileTexts[language];
  return notices.map((notice) => {
    if (notice.kind === 'header') return small(t.header(notice.line));
    if (notice.kind === 'otherSheets') return small(t.otherSheets(notice.ignored.length, firstNames(notice.ignored)));
    return small(t.notices[notice.kind](notice.line, notice.count));
  });
}

export function firstNames(names: readonly string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => escapeCut(name, NAME_ROOM));
  return (names.length > NAMES_SHOWN ? [...shown, '…'] : shown).join(', ');
}

export interface LineReport {
  readonly lines: readonly string[];
  /** The whole list, when it is too long for a message. */
  readonly files: readonly OutgoingFile[];
}

/** Lists the faulty lines of a file. `total` also counts the lines that the reader left out of `faults`. */
export function lineReport(
  { language }: I18n,
  faults: readonly { line: number; wording: string }[],
  total = faults.length,
  shown = FAULTS_SHOWN,
): LineReport {
  const t = fileTexts[language];
  const firstOf = (limit: number): string[] => {
    const lines = faults.slice(0, limit).map(({ line, wording }) => t.atLine(line, wording));
    return total > lines.length ? [...lines, t.moreLines(total - lines.length)] : lines;
  };
  if (faults.length <= shown) return { lines: firstOf(shown), files: [] };
  const file = { name: t.reportName, bytes: Buffer.from(`${firstOf(Infinity).join('\n')}\n`) };
  return { lines: firstOf(shown), files: [file] };
}
