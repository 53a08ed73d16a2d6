import type { Reading } from '../../src/dictionary/files/reading.ts';
import type { Imported } from '../../src/dictionary/importing.ts';
import { small } from '../../src/discord/markdown.ts';
import type { Request } from '../../src/discord/request.ts';
import { card, refusal, row, text, withFiles, type View } from '../../src/discord/view.ts';
import { lineReport, noticeLines, type LineReport } from '../files/report.ts';
import { undoButton } from './entry-views.ts';
import { listingLines, nameLine } from './lines.ts';

const PREVIEWED = 3;

function skippedReport(request: Request, { skipped, skippedCount }: Reading): LineReport {
  const faults = skipped.map(({ line, cause }) => ({ line, wording: request.t.transfer.causes[cause] }));
  return lineReport(request, faults, skippedCount);
}

export function unusableView(request: Request, read: Reading): View {
  const { lines, files } = skippedReport(request, read);
  return withFiles(refusal(request.t.transfer.nothingUsable, ...lines, ...noticeLines(request, read.notices)), files);
}

export function importedView(request: Request, read: Reading, result: Imported): View {
  const { transfer } = request.t;
  const { dictionary, added, replaced, kept, differing } = result;
  const { lines, files } = skippedReport(request, read);
  const view = card(
    'good',
    text(
      nameLine(dictionary),
      transfer.imported(added, replaced, kept),
      differing > 0 && transfer.differing(differing),
    ),
    text(
      small(transfer.preview),
      ...listingLines(read.entries.slice(0, PREVIEWED)),
      ...noticeLines(request, read.notices),
    ),
    read.skippedCount > 0 && text(transfer.skipped(read.skippedCount), ...lines),
    row(added + replaced > 0 && undoButton(request, dictionary)),
  );
  return withFiles(view, files);
}
