import { messageLink } from 'discord.js';
import { z } from 'zod';
import { small, timestamp } from '../../src/discord/markdown.ts';
import { route } from '../../src/discord/route.ts';
import { button, card, divider, refusal, row, text, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import type { FightResult } from '../../src/war/adventure/fight-service.ts';
import type { Ladder } from '../../src/war/adventure/ladder-service.ts';
import { OPPONENT_IDS, OPPONENTS } from '../../src/war/rules/duel/opponents.ts';
import type { Shown } from '../../src/war/tables/click-service.ts';
import { gearText } from '../bataille/views/frame.ts';
import { refusalView } from '../bataille/views/refusal.ts';

export const fightRoute = route('adventure-fight', { opponent: z.enum(OPPONENT_IDS) });

/** At the top of the ladder, the last opponent stays. */
export function ladderView({ t }: I18n, { wins, unpaidUntil }: Ladder): View {
  const { adventure } = t;
  const next = OPPONENT_IDS[wins];
  const opponent = next ?? 'queen';
  const { name, role, line } = adventure.opponents[opponent];
  const { gear, prize } = OPPONENTS[opponent];
  const pay = unpaidUntil === undefined ? adventure.prize(prize) : adventure.unpaid(timestamp(unpaidUntil, 'd'));
  return card(
    next ? 'plain' : 'good',
    text(adventure.heading, adventure.wins(wins), !next && adventure.finished),
    divider(),
    text(`**${name}**, ${role}`, `*${line}*`, `🎒 ${gearText(t, gear)}`),
    text(next ? pay : adventure.forGlory, small(adventure.costsNothing)),
    row(button(adventure.fight, fightRoute.id({ opponent }), 'primary')),
  );
}

export function fightRefusalView(i18n: I18n, refused: Exclude<FightResult, Shown>): View {
  const { refusals } = i18n.t.adventure;
  if (refused.kind === 'fighting') {
    const { place, channelId, messageId } = refused.table;
    const url = messageId && messageLink(channelId, messageId, place.isServer ? place.id : '@me');
    return refusal(refusals.fighting, url !== null && `[${refusals.toTheDuel}](${url})`);
  }
  if (refused.kind === 'notReached' || refused.kind === 'noTable' || refused.kind === 'outsider') {
    return refusal(refusals[refused.kind](i18n.link));
  }
  return refusalView(i18n, refused);
}
