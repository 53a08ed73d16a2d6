import { mention, small, timestamp } from '../../../src/discord/markdown.ts';
import { button, card, row, text, type Part, type View } from '../../../src/discord/view.ts';
import type { Texts } from '../../../src/i18n/index.ts';
import type { Answer } from '../../../src/war/tables/answering.ts';
import { memberIdOf, type StageOf, type Table } from '../../../src/war/tables/table.ts';
import { routes } from '../routes.ts';
import { gearText, heading } from './frame.ts';
import { boldNames } from './names.ts';

function answers({ war }: Texts, { id: tableId, players, terms, place }: Table): Part {
  const idOf = (answer: Answer): string => routes.answer.id({ tableId, answer });
  const cancel = button(war.answers.cancel, idOf('cancel'));
  if (players[1].kind !== 'anyone') {
    return row(
      button(war.answers.accept, idOf('accept'), 'success'),
      button(war.answers.decline, idOf('decline'), 'danger'),
      cancel,
    );
  }
  return row(
    place.isServer && button(war.answers.join, idOf('accept'), 'success'),
    terms.stake === 0 && button(war.answers.bot, idOf('bot'), 'primary'),
    cancel,
  );
}

export function challengeView(t: Texts, table: Table, { gear }: StageOf<'waiting'>): View {
  const [host] = boldNames(t, table);
  const guestId = memberIdOf(table.players[1]);
  return card(
    'plain',
    heading(t, table),
    text(
      guestId ? t.war.challenges(host, mention(guestId)) : t.war.seeks(host),
      table.terms.mode === 'duel' && t.duel.gearOf(host, gearText(t, gear)),
      table.deadline !== null && small(t.war.expires(timestamp(table.deadline))),
    ),
    answers(t, table),
  );
}

export function closedView(t: Texts, table: Table, { why }: StageOf<'closed'>): View {
  const { stake } = table.terms;
  return card(
    'quiet',
    heading(t, table),
    text(t.war.closed[why](...boldNames(t, table)), stake > 0 && t.war.stakeReturned(stake)),
  );
}
