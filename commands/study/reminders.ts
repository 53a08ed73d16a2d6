import { RESTJSONErrorCodes } from 'discord.js';
import { z } from 'zod';
import type { Config } from '../../src/core/config.ts';
import { DeliveryError, refusalCodeOf, type DiscordApi } from '../../src/core/discord/api.ts';
import { named, subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { bold, escapeCut, small } from '../../src/core/discord/markdown.ts';
import type { CompleteRequest, Request, SlashRequest } from '../../src/core/discord/request.ts';
import { ID, NUMBER, route } from '../../src/core/discord/route.ts';
import { button, card, LABEL_LIMIT, row, section, text, type Choice, type View } from '../../src/core/discord/view.ts';
import type { I18n, Language } from '../../src/core/i18n/language.ts';
import type { Job, Task } from '../../src/core/jobs/job.ts';
import type { OutboxKind } from '../../src/core/jobs/outbox.ts';
import { isoDate, withTimeout } from '../../src/core/time.ts';
import type { DueDeck } from '../../src/study/learners.ts';
import {
  changeStudySettings,
  IGNORED_REMINDER_LIMIT,
  LATEST_REMINDER_MS,
  learnersToRemind,
  NEW_CARDS_LIMIT,
  noteReminded,
  orderReminder,
  REMINDER_ORDER,
  REMINDERS_PER_SECOND,
  remindingOf,
  stopReminder,
  studySettingsOf,
  wallTimeIn,
  zoneNamed,
  zonesLike,
  type ReminderOrder,
  type StudySettings,
} from '../../src/study/reminders.ts';
import { startSession } from '../../src/study/session.ts';
import { listName, refuse } from '../dictionary/views.ts';
import { turnView } from './handlers.ts';
import { reminderTexts } from './texts.ts';

const reviseRoute = route('reminder-revise', { dictionaryId: ID, side: z.enum(['key', 'value']) });

/**
 * It stops the reminders of whoever presses it, under their settings or under a direct message.
 * `at` is the time of the reminder that bears it, by which the bot finds that message again, and 0 elsewhere.
 */
const stopRoute = route('reminder-stop', { from: z.enum(['settings', 'message']), at: NUMBER });

const SHOWN_DECKS = 3;

/** As in `18:05`. */
function clockIn(timeZone: string, now: number): string {
  return isoDate(wallTimeIn(timeZone, now)).slice(11, 16);
}

interface Outcome {
  readonly tone: 'good' | 'bad';
  readonly line: string;
}

function settingsView({ language, link }: I18n, settings: StudySettings, now: number, outcome?: Outcome): View {
  const { newPerDay, timeZone, reminder } = settings;
  const words = reminderTexts[language].settings;
  const isOn = reminder?.stopped_by === null;
  const cause = reminder?.stopped_by;
  return card(
    outcome?.tone ?? 'plain',
    outcome && text(outcome.line),
    text(
      words.title,
      words.newCards(newPerDay),
      words.zone(bold(timeZone), clockIn(timeZone, now)),
      isOn ? words.reminder(reminder.hour) : words.noReminder,
      !outcome && (cause === 'refusal' || cause === 'silence') && small(words.stoppedBy[cause]),
    ),
    text(small(words.howTo(link))),
    row(isOn && button(reminderTexts[language].stop, stopRoute.id({ from: 'settings', at: 0 }))),
  );
}

function trialView(language: Language, hour: number, timeZone: string): View {
  const stop = button(reminderTexts[language].stop, stopRoute.id({ from: 'message', at: 0 }));
  return card('plain', text(reminderTexts[language].trial(hour, bold(timeZone))), row(stop));
}

/** No other reminder of that member holds it. */
function signatureOf(at: number): string {
  return stopRoute.id({ from: 'message', at });
}

function reminderView(language: Language, decks: readonly DueDeck[], at: number, isLast: boolean): View {
  const words = reminderTexts[language];
  const lists = decks.slice(0, SHOWN_DECKS).map(({ dictionary, dictionaryId, side, due }, rank) => {
    const start = button(words.revise, reviseRoute.id({ dictionaryId, side }), rank === 0 ? 'primary' : 'secondary');
    return section(text(bold(listName({ language }, dictionary)), small(words.deck(due, side === 'value'))), start);
  });
  return card(
    'plain',
    text(words.due(decks.reduce((sum, { due }) => sum + due, 0))),
    ...lists,
    isLast && text(words.last),
    row(button(words.stop, signatureOf(at))),
  );
}

function stoppedView({ language, link }: I18n): View {
  return card('quiet', text(reminderTexts[language].stopped(link)));
}

/** Leaves time to save the setting before a deferred answer is given up. */
const PATIENCE_MS = 6000;

type Trial = { readonly hour: number; readonly channelId: string } | 'refusal' | 'noAnswer';

/** Nothing tells beforehand whether a direct message will go through, so this one leaves while the member waits. */
async function sendTrial(request: Request, hour: number, timeZone: string): Promise<Trial> {
  const { api, memberId, interaction, respond, language } = request;
  await respond.defer();
  const signal = AbortSignal.timeout(PATIENCE_MS);
  async function send(): Promise<Trial> {
    const channelId = await api.openDirectMessages(memberId, signal);
    await api.postInChannel(channelId, trialView(language, hour, timeZone), interaction.id, signal);
    return { hour, channelId };
  }
  // The signal keeps a call from leaving late, but does not end its wait for a rate limit.
  return withTimeout(PATIENCE_MS, send(), new DeliveryError('The trial took too long')).catch((error: unknown) => {
    if (!(error instanceof DeliveryError)) throw error;
    return refusalCodeOf(error) ? 'refusal' : 'noAnswer';
  });
}

const HIGHEST = { nouvelles: NEW_CARDS_LIMIT, rappel: 23 };
const BEFORE_CLOCK = ' · ';

async function suggestZones({ interaction, context }: CompleteRequest): Promise<Choice[]> {
  const zones = zonesLike(interaction.options.getFocused()).slice(0, 25);
  return zones.map((zone) => ({ name: zone + BEFORE_CLOCK + clockIn(zone, context.now), value: zone }));
}

function outcomeOf({ language, link }: Request, hour: number | undefined, trial: Trial | undefined): Outcome {
  const words = reminderTexts[language].settings;
  if (hour === undefined) return { tone: 'good', line: words.saved };
  if (typeof trial === 'object') return { tone: 'good', line: `${words.saved} ${words.trialSent}` };
  return { tone: 'bad', line: trial === 'refusal' ? words.refused(link, hour) : words.unanswered };
}

async function run(request: SlashRequest): Promise<void> {
  const { context, interaction, memberId, respond, language, link } = request;
  const { options } = interaction;
  const words = reminderTexts[language].settings;
  for (const [name, highest] of Object.entries(HIGHEST)) {
    const value = options.getInteger(name) ?? 0;
    if (!Number.isInteger(value) || value < 0 || value > highest)
      return respond.refuse(words.outOfRange(link.option(`dico reglages ${name}`), 0, highest));
  }
  const newPerDay = options.getInteger('nouvelles') ?? undefined;
  const hour = options.getInteger('rappel') ?? undefined;
  const typedZone = options.getString('fuseau')?.split(BEFORE_CLOCK)[0];
  const timeZone = typedZone === undefined ? undefined : zoneNamed(typedZone);
  if (typedZone !== undefined && !timeZone) return respond.refuse(words.unknownZone(escapeCut(typedZone, LABEL_LIMIT)));

  const current = await studySettingsOf(context.db, context.calendar, memberId);
  if ((newPerDay ?? hour ?? timeZone) === undefined)
    return respond.privately(settingsView(request, current, context.now));

  const trial = hour === undefined ? undefined : await sendTrial(request, hour, timeZone ?? current.timeZone);
  const reminder = trial === 'noAnswer' ? undefined : trial;
  const settings = await changeStudySettings(context, memberId, { newPerDay, timeZone, reminder, language });
  return respond.privately(settingsView(request, settings, context.now, outcomeOf(request, hour, trial)));
}

export const studySettings: Subcommand = {
  definition: subcommand(
    ['reglages', 'Tes nouvelles cartes par jour, ton rappel et ton fuseau horaire'],
    ['settings', 'Your new cards a day, your reminder and your time zone'],
  )
    .addIntegerOption((option) =>
      named(
        option,
        ['nouvelles', 'Les nouvelles cartes par jour, dans chaque dico'],
        ['new', 'New cards a day, in each dictionary'],
      )
        .setMinValue(0)
        .setMaxValue(HIGHEST.nouvelles),
    )
    .addIntegerOption((option) =>
      named(
        option,
        ['rappel', "L'heure de ton rappel en message privé, de 0 à 23"],
        ['reminder', 'The hour of your reminder by direct message, from 0 to 23'],
      )
        .setMinValue(0)
        .setMaxValue(HIGHEST.rappel),
    )
    .addStringOption((option) =>
      named(
        option,
        ['fuseau', 'Ton fuseau horaire : tape une grande ville'],
        ['timezone', 'Your time zone: type a large city'],
      )
        .setMaxLength(LABEL_LIMIT)
        .setAutocomplete(true),
    ),
  run,
  complete: suggestZones,
  actions: [
    // In a message of its own, so that the reminder keeps its other lists and its way to stop.
    reviseRoute.onClick(async (request, { dictionaryId, side }) => {
      const turn = await startSession(request.context, { learnerId: request.memberId, dictionaryId }, { side });
      return 'session' in turn ? request.respond.privately(turnView(request, turn)) : refuse(request, turn);
    }),
    stopRoute.onClick(async (request, { from }) => {
      const { context, memberId, respond, language } = request;
      const settings = await changeStudySettings(context, memberId, { reminder: 'request', language });
      return respond.inPlace(from === 'settings' ? settingsView(request, settings, context.now) : stoppedView(request));
    }),
  ],
};

/** Discord gives direct messages to this shard, so its process sends them too. */
const DIRECT_MESSAGE_SHARD = 0;
/** A stale order, a revoked token or a malformed message says nothing about the member. */
const NOT_THE_MEMBERS: readonly (number | undefined)[] = [
  undefined,
  RESTJSONErrorCodes.GeneralError,
  RESTJSONErrorCodes.InvalidFormBodyOrContentType,
];

export const reminderJob: Job = {
  name: 'reminders',
  everyMs: 1000,
  pace: REMINDERS_PER_SECOND,
  afterOutage: 'catchUp',
  async due({ db, now, shards }, limit) {
    if (!shards.ids.includes(DIRECT_MESSAGE_SHARD)) return [];
    const learners = await learnersToRemind(db, now, limit);
    return learners.map((id): Task => ({ id, run: (context) => orderReminder(context, id) }));
  },
};

/** A crash may have come between the post and its record, and longer ago than a nonce holds. */
async function isPosted(api: DiscordApi, channelId: string, at: number): Promise<boolean> {
  try {
    return JSON.stringify(await api.fetchLatest(channelId)).includes(signatureOf(at));
  } catch (error) {
    if (refusalCodeOf(error) === undefined) throw error;
    return false;
  }
}

export function reminderOrder({ BOT_LANGUAGE }: Config): OutboxKind<ReminderOrder> {
  return {
    name: REMINDER_ORDER,
    payload: z.object({ learnerId: z.string(), day: z.string(), at: z.number() }),
    staleAfterMs: LATEST_REMINDER_MS,
    perSecond: REMINDERS_PER_SECOND,
    async send(context, order, nonce, wasTried) {
      const reminding = await remindingOf(context, order);
      if (!reminding) return;
      const { reminder, decks, unanswered } = reminding;
      if (!wasTried || !(await isPosted(context.api, reminder.channel_id, order.at))) {
        const isLast = unanswered >= IGNORED_REMINDER_LIMIT;
        const view = reminderView(BOT_LANGUAGE ?? reminder.language, decks, order.at, isLast);
        await context.api.postInChannel(reminder.channel_id, view, nonce);
      }
      await noteReminded(context, order, unanswered);
    },
    onRefusal: {
      locks: ({ learnerId }) => [`learner:${learnerId}`],
      async run({ tx }, { learnerId }, code) {
        if (!NOT_THE_MEMBERS.includes(code)) await stopReminder(tx, learnerId, 'refusal');
      },
    },
  };
}
