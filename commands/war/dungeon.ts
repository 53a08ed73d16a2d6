// « Donjon du jour »: its part of /aventure's card, a descent in one private message, « Partager », the line that a
// study session's summary gives it, and the job that gives the week's trophies.

import { gearOf, type Character } from '../../src/character/rules.ts';
import { bold, small, timestamp } from '../../src/core/discord/markdown.ts';
import { authorOf, economyOf, type ClickRequest, type Request } from '../../src/core/discord/request.ts';
import type { Action } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  divider,
  row,
  text,
  type Button,
  type Maybe,
  type Part,
  type View,
} from '../../src/core/discord/view.ts';
import type { Language } from '../../src/core/i18n/language.ts';
import type { Job, Task } from '../../src/core/jobs/job.ts';
import { daysAfter, HOUR_MS, mondayOf } from '../../src/core/time.ts';
import { countWordsRightToday } from '../../src/study/results.ts';
import {
  closeWeek,
  descend,
  findDay,
  findPastWeeks,
  mayDescend,
  playDescent,
  readEntrance,
  type DescentInput,
  type DescentResult,
  type Entrance,
  type Fall,
  type SavedDescent,
} from '../../src/war/descents.ts';
import {
  BOON_AMOUNTS,
  boonsOffered,
  floorOf,
  kitUnder,
  opponentOf,
  ruleOfDay,
  WORDS_FOR_SECOND_DESCENT,
  type RuleId,
} from '../../src/war/dungeon.ts';
import { briefItemName } from '../character/items.ts';
import { totalsText } from '../character/powers.ts';
import type { Dependencies } from '../feature.ts';
import { paintView, type Painting } from '../pictures.ts';
import { withCounts } from '../rewards/views.ts';
import { abilitiesOf } from '../settings/abilities.ts';
import { refusedBySwitch } from '../settings/switches.ts';
import { duelParts, duelScene, pastText, type DuelScreen } from './duel-views.ts';
import { adventureTexts, dungeonTexts, warTexts } from './texts.ts';
import { warRoutes } from './views.ts';

function ruleLine(language: Language, rule: RuleId): string {
  const { name, effect } = dungeonTexts[language].rules[rule];
  return warTexts[language].labelled(`**${name}**`, effect);
}

// The entrance

/** Today's rule, where the member stands and what they can do, then tomorrow's rule. */
export async function entranceParts(request: Request, entrance: Entrance): Promise<Part[]> {
  const { context, memberId, language } = request;
  const t = dungeonTexts[language];
  const { day, descents, bestFloor, isErasedToday, underWay } = entrance;
  const words = await countWordsRightToday(context, memberId);
  const { id: economyId } = economyOf(request);
  const rule = ruleOfDay(economyId, day);
  const isOpen = !isErasedToday && mayDescend(descents, words);
  const standing = underWay
    ? underWayLines(language, day, underWay)
    : [
        bestFloor > 0 && t.bestToday(bestFloor),
        ...(isOpen ? bagLines(language, rule, entrance.character) : []),
        isOpen && descents === 0 && small(t.pay),
        isErasedToday ? t.erasedToday : descents < 2 && small(secondDescentText(request, words)),
      ];
  const descendLabel = descents === 0 ? t.descend : t.descendAgain;
  const tomorrow = ruleLine(language, ruleOfDay(economyId, daysAfter(day, 1)));
  return [
    text(t.heading, ruleLine(language, rule), ...standing),
    underWay
      ? row(button(t.resume, warRoutes.resume.id({}), 'primary'))
      : row(
          isOpen && button(descendLabel, warRoutes.descend.id({ day, descents }), 'primary'),
          bestFloor > 0 && shareButton(request, day),
        ),
    text(small(t.tomorrow(timestamp(context.calendar.nextDayAfter(context.now)), tomorrow))),
  ];
}

export function entranceOf(request: Request): Promise<Entrance> {
  return readEntrance(request.context, economyOf(request), authorOf(request.interaction));
}

function bagLines(language: Language, rule: RuleId, character: Character): Maybe<string>[] {
  const t = dungeonTexts[language];
  const kit = kitUnder(rule, gearOf(character), character.force);
  const left = gearOf(character).filter((item) => item.effect && !kit.gear.includes(item));
  return [
    small(t.withYourBag(totalsText(language, kit))),
    left.length > 0 && small(t.leftBehind(left.map((item) => briefItemName(language, item)).join(', '))),
  ];
}

function underWayLines(
  language: Language,
  today: string,
  { day, descent }: SavedDescent & { day: string },
): Maybe<string>[] {
  const t = dungeonTexts[language];
  if (day === today) return [t.underWay(floorOf(descent))];
  return [
    t.leftOver(t.rules[descent.rule].name, floorOf(descent)),
    mondayOf(day) !== mondayOf(today) && small(t.weekIsOver),
  ];
}

function secondDescentText({ language, link }: Request, words: number): string {
  const t = dungeonTexts[language];
  return words < WORDS_FOR_SECOND_DESCENT ? t.earnAnother(link, words) : t.hasEarnedAnother;
}

function shareButton(request: Request, day: string): Maybe<Button> {
  return economyOf(request).isServer && button(dungeonTexts[request.language].share, warRoutes.share.id({ day }));
}

// A descent

function screenOf({ interaction, language }: Request, { duelId, descent }: SavedDescent): DuelScreen {
  const opponent = adventureTexts[language].opponents[opponentOf(descent)].name;
  const names = [authorOf(interaction).name, opponent] as const;
  return { id: duelId, language, names, members: [0], game: descent.duel, isOver: descent.duel.ending !== undefined };
}

function floorView(painting: Painting, request: Request, saved: SavedDescent): Promise<View> {
  const { language } = request;
  const t = dungeonTexts[language];
  const screen = screenOf(request, saved);
  const { line } = adventureTexts[language].opponents[opponentOf(saved.descent)];
  // It goes under the picture, where a phone still shows it.
  const heading = text(
    t.floor(floorOf(saved.descent)),
    small(ruleLine(language, saved.descent.rule)),
    small(warTexts[language].labelled(bold(screen.names[1]), line)),
  );
  return paintView(painting, {
    ...duelScene(screen),
    view: (picture) => card('plain', picture, heading, ...duelParts(screen)),
  });
}

function boonView(request: Request, saved: SavedDescent): View {
  const { language } = request;
  const t = dungeonTexts[language];
  const { duelId, descent } = saved;
  const [member] = descent.duel.fighters;
  const boons = boonsOffered(descent);
  const taken = withCounts(descent.boons.map((boon) => t.boons[boon].name));
  const next = adventureTexts[language].opponents[opponentOf(descent, floorOf(descent) + 1)];
  return card(
    'good',
    text(t.cleared(floorOf(descent))),
    pastText(screenOf(request, saved)),
    text(
      totalsText(language, member),
      taken.length > 0 && small(taken.join(' · ')),
      small(t.below(`${bold(next.name)}, ${next.role}`)),
    ),
    divider(),
    text(
      t.pickBoon,
      ...boons.map((boon) =>
        warTexts[language].labelled(`**${t.boons[boon].name}**`, t.boons[boon].effect(BOON_AMOUNTS[boon])),
      ),
    ),
    row(...boons.map((boon) => button(t.boons[boon].name, warRoutes.boon.id({ duelId, boon }), 'success'))),
  );
}

async function fallView(request: Request, { saved, day, gold }: Fall): Promise<View> {
  const { context, language } = request;
  const t = dungeonTexts[language];
  const floor = floorOf(saved.descent);
  const screen = screenOf(request, saved);
  const isToday = day === context.calendar.dayOf(context.now);
  return card(
    'quiet',
    text(t.fell(floor, bold(screen.names[1]))),
    pastText(screen),
    text(gold > 0 ? t.paid(gold) : t.unpaid),
    // Today's result can be shared from the entrance below.
    row(!isToday && shareButton(request, day)),
    divider(),
    ...(await entranceParts(request, await entranceOf(request))),
  );
}

async function showDescent(painting: Painting, request: ClickRequest, result: DescentResult): Promise<void> {
  const { respond, language } = request;
  switch (result.kind) {
    case 'underWay': {
      const { saved } = result;
      return respond.inPlace(
        saved.descent.duel.ending ? boonView(request, saved) : await floorView(painting, request, saved),
      );
    }
    case 'fallen':
      return respond.inPlace(await fallView(request, result));
    case 'noDescent':
      return respond.inPlace(card('plain', ...(await entranceParts(request, await entranceOf(request)))));
    case 'alreadyHealed':
    case 'nothingToHealWith':
      return respond.refuse(dungeonTexts[language].noHealing);
    default:
      return respond.refuse(warTexts[language].refusals[result.kind]);
  }
}

/** Handles a card, « Se soigner » or a boon. */
export async function playFloor(
  painting: Painting,
  request: ClickRequest,
  duelId: string,
  input: DescentInput,
): Promise<void> {
  const result = await playDescent(request.context, economyOf(request), authorOf(request.interaction), duelId, input);
  return showDescent(painting, request, result);
}

async function share(request: ClickRequest, { day }: { day: string }): Promise<void> {
  const { context, interaction, memberId, respond, language, link } = request;
  const t = dungeonTexts[language];
  const announce = respond.reservePublic();
  if (await refusedBySwitch(request, 'games')) return;
  const { id: economyId } = economyOf(request);
  const floor = (await findDay(context.db, { economyId, memberId }, day))?.floor;
  if (!floor) return respond.refuse(t.nothingToShare(link));
  // Noon falls on the same date for readers in other time zones.
  const date = timestamp(context.calendar.startOf(day) + 12 * HOUR_MS, 'd');
  const details = `${t.rules[ruleOfDay(economyId, day)].name} · ${date} · ${link('aventure')}`;
  await announce(card('good', text(t.shared(bold(authorOf(interaction).name), floor), small(details))));
}

export function dungeonActions(dependencies: Dependencies): Action[] {
  return [
    warRoutes.descend.onClick(async (request, shown) => {
      const { context, interaction, memberId } = request;
      if (await refusedBySwitch(request, 'games')) return;
      const words = await countWordsRightToday(context, memberId);
      const withGames = { ...context, games: dependencies.games };
      const result = await descend(withGames, economyOf(request), authorOf(interaction), shown, words);
      return showDescent(dependencies, request, result);
    }),
    warRoutes.resume.onClick(async (request) => {
      const { underWay: saved } = await entranceOf(request);
      return showDescent(dependencies, request, saved ? { kind: 'underWay', saved } : { kind: 'noDescent' });
    }),
    warRoutes.boon.onClick((request, { duelId, boon }) => playFloor(dependencies, request, duelId, boon)),
    warRoutes.share.onClick(share),
  ];
}

// Beyond /aventure

/** Tells a learner how near a second descent is, where /aventure exists and they have not had it yet. */
export async function secondDescentLine(request: Request): Promise<Maybe<string>> {
  const { context, memberId, language, link } = request;
  if (!(await abilitiesOf(request)).games) return false;
  const { descents, isErasedToday } = await entranceOf(request);
  if (descents >= 2 || isErasedToday) return false;
  const words = await countWordsRightToday(context, memberId);
  // Someone who only grades cards, and has not been down today, would read « 0 / 20 » after every session.
  if (words === 0 && descents === 0) return false;
  const t = dungeonTexts[language];
  return small(words < WORDS_FOR_SECOND_DESCENT ? t.wordsSoFar(link, words) : t.wordsEarned(link));
}

export const trophyJob: Job = {
  name: 'dungeon-trophies',
  everyMs: 1000,
  afterOutage: 'catchUp',
  due: async ({ db, now, calendar }, limit) =>
    (await findPastWeeks(db, calendar.dayOf(now), limit)).map((week): Task => ({
      id: week.economyId,
      run: (context) => closeWeek(context, week),
    })),
};
