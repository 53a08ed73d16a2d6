import { small, timestamp } from '../../../src/discord/markdown.ts';
import { card, refusal, text, type View } from '../../../src/discord/view.ts';
import type { I18n } from '../../../src/i18n/index.ts';
import type { Attendance } from '../../../src/war/tournaments/match-service.ts';
import type { TournamentRefusal } from '../../../src/war/tournaments/press-service.ts';
import { boldName, linkTo } from './parts.ts';

// What only the member who pressed sees.

export function refusalView({ t, link }: I18n, refused: TournamentRefusal): View {
  return refusal(
    refused.kind === 'tooPoor' ? t.character.tooPoor(link, refused.missing) : t.tournament.refusals[refused.kind](link),
  );
}

export function attendanceView(i18n: I18n, result: Exclude<Attendance, { kind: 'met' }> | TournamentRefusal): View {
  const { tournament: words } = i18n.t;
  if (result.kind === 'underWay')
    return card('quiet', text(words.underWay, result.table && linkTo(words.showTable, result.table)));
  if (result.kind !== 'waiting') return refusalView(i18n, result);
  const opponent = boldName(i18n.t, result.opponent);
  return card(
    'plain',
    text(
      (result.hasCome ? words.callingBack : words.waitingFor)(opponent),
      small((result.hasCome ? words.bothCame : words.firstToCome)(timestamp(result.deadline))),
    ),
  );
}
