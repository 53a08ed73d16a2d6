import { nameAndMention, small, timestamp } from '../../../src/discord/markdown.ts';
import {
  button,
  card,
  divider,
  row,
  section,
  text,
  type Button,
  type Part,
  type View,
} from '../../../src/discord/view.ts';
import type { Texts } from '../../../src/i18n/index.ts';
import { usesGear } from '../../../src/war/modes/mode-rules.ts';
import type { StageOf } from '../../../src/war/modes/stage-rules.ts';
import type { Answer } from '../../../src/war/tables/challenge-service.ts';
import type { Table } from '../../../src/war/tables/table-rules.ts';
import { routes } from '../routes.ts';
import { gearText, heading } from './frame.ts';
import { boldNames } from './names.ts';

function answerButton(
  { id: tableId }: Table,
  label: string,
  answer: Answer,
  style?: 'success' | 'danger' | 'primary',
): Button {
  return button(label, routes.answer.id({ tableId, answer }), style);
}

function answers({ war }: Texts, table: Table): Part {
  const { players, terms, place } = table;
  if (players[1].kind !== 'anyone') {
    return row(
      answerButton(table, war.answers.accept, 'accept', 'success'),
      answerButton(table, war.answers.decline, 'decline', 'danger'),
    );
  }
  return row(
    place.isServer && answerButton(table, war.answers.join, 'accept', 'success'),
    terms.stake === 0 && answerButton(table, war.answers.bot, 'bot', 'primary'),
  );
}

export function challengeView(t: Texts, table: Table, { gear }: StageOf<'waiting'>): View {
  const [host] = boldNames(t, table);
  const [, guest] = table.players;
  return card(
    'plain',
    heading(t, table),
    usesGear(table.terms) && text(small(t.duel.gearOf(host, gearText(t, gear)))),
    section(
      text(guest.kind === 'member' ? t.war.challenges(host, nameAndMention(guest)) : t.war.seeks(host)),
      answerButton(table, t.war.answers.cancel, 'cancel'),
    ),
    table.deadline !== null && text(small(t.war.expires(timestamp(table.deadline)))),
    divider(),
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
