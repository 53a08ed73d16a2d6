// /dico reglages, and the daily reminder that it asks for: the job that queues it, and the direct message itself.
// src/study/reminders.ts decides when one is due.

import { RESTJSONErrorCodes } from 'discord.js';
import { DateTime } from 'luxon';
import * as z from 'zod';
import type { Config } from '../../src/core/config.ts';
import { DeliveryError, refusalCodeOf, type DiscordApi } from '../../src/core/discord/api.ts';
import { named, subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { bold, escapeCut, small } from '../../src/core/discord/markdown.ts';
import type { Request, SlashRequest } from '../../src/core/discord/request.ts';
import { NUMBER, route } from '../../src/core/discord/route.ts';
import { button, card, LABEL_LIMIT, row, text, type View } from '../../src/core/discord/view.ts';
import type { Language } from '../../src/core/i18n/language.ts';
import type { Job, Task } from '../../src/core/jobs/job.ts';
import type { OutboxKind } from '../../src/core/jobs/outbox.ts';
import { withTimeout } from '../../src/core/time.ts';
import type { Chapter } from '../../src/dictionary/chapters.ts';
import {
  changeStudySettings,
  findTimeZone,
  IGNORED_REMINDER_LIMIT,
  learnersToRemind,
  markReminded,
  NEW_CARDS_LIMIT,
  prepareReminder,
  queueReminder,
  REMINDER_KIND,
  REMINDER_LATENESS_MS,
  REMINDERS_PER_SECOND,
  stopReminder,
  studySettingsOf,
  suggestTimeZones,
  type ReminderPayload,
  type StudyChanges,
  type StudySettings,
} from '../../src/study/reminders.ts';
import { dueLine } from '../dictionary/views.ts';
import { endFollowsIfGone } from '../lists/membership.ts';
import { startInNewMessage } from './handlers.ts';
import { reminderTexts } from './texts.ts';

const reviseRoute = route('reminder-revise', {});
/** On a reminder, `at` is its time, which lets the bot recognise that message later. Elsewhere it is 0. */
const stopRoute = route('reminder-stop', { from: z.enum(['settings', 'message']), at: NUMBER });

/** The refusals that are about the member: closed direct messages, no server in common, no such user. */
const MEMBER_CODES: readonly (number | undefined)[] = [
  RESTJSONErrorCodes.CannotSendMessagesToThisUser,
  RESTJSONErrorCodes.CannotSendMessagesToThisUserDueToHavingNoMutualGuilds,
  RESTJSONErrorCodes.UnknownUser,
];

// /dico reglages

const HIGHEST = { nouvelles: NEW_CARDS_LIMIT, rappel: 23 };
/** Separates the zone from its local time in a suggestion. A member may submit the whole label, so it is cut here. */
const ZONE_TIME_SEPARATOR = ' · ';

export const studySettingsCommand: Subcommand = {
  definition: subcommand(
    ['reglages', 'Tes nouvelles cartes par jour, ton rappel et ton fuseau horaire'],
    ['settings', 'Your new cards a day, your reminder and your time zone'],
  )
    .addIntegerOption((option) =>
      named(
        option,
        ['nouvelles', 'Les nouvelles cartes par jour, pour toutes tes listes ensemble'],
        ['new', 'New cards a day, for all your lists together'],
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
  run: showOrChangeSettings,
  async complete({ interaction, context }) {
    const zones = suggestTimeZones(interaction.options.getFocused()).slice(0, 25);
    return zones.map((zone) => ({ name: zone + ZONE_TIME_SEPARATOR + clockIn(zone, context.now), value: zone }));
  },
  actions: [
    reviseRoute.onClick((request) => startInNewMessage(request, {})),
    stopRoute.onClick(async (request, { from }) => {
      const { context, memberId, respond, language, link } = request;
      const settings = await changeStudySettings(context, memberId, { reminder: 'request', language });
      if (from === 'settings') return respond.inPlace(studySettingsView(request, settings));
      return respond.inPlace(card('quiet', text(reminderTexts[language].stopped(link))));
    }),
  ],
};

async function showOrChangeSettings(request: SlashRequest): Promise<void> {
  const { context, interaction, memberId, respond, language, link } = request;
  const { options } = interaction;
  const t = reminderTexts[language].settings;
  for (const [name, highest] of Object.entries(HIGHEST)) {
    const value = options.getInteger(name) ?? 0;
    if (!Number.isInteger(value) || value < 0 || value > highest)
      return respond.refuse(t.outOfRange(link.option(`dico reglages ${name}`), 0, highest));
  }
  const newPerDay = options.getInteger('nouvelles') ?? undefined;
  const hour = options.getInteger('rappel') ?? undefined;
  const typedZone = options.getString('fuseau')?.split(ZONE_TIME_SEPARATOR)[0];
  const timeZone = typedZone === undefined ? undefined : findTimeZone(typedZone);
  if (typedZone !== undefined && !timeZone) return respond.refuse(t.unknownZone(escapeCut(typedZone, LABEL_LIMIT)));

  const current = await studySettingsOf(context.db, context.calendar, memberId);
  if ((newPerDay ?? hour ?? timeZone) === undefined) return respond.privately(studySettingsView(request, current));

  const trial = hour === undefined ? undefined : await sendTrial(request, hour, timeZone ?? current.timeZone);
  const reminder = trial?.reminder;
  const settings = await changeStudySettings(context, memberId, { newPerDay, timeZone, reminder, language });
  return respond.privately(studySettingsView(request, settings, trial ?? { tone: 'good', line: t.saved }));
}

interface SettingsNotice {
  readonly tone: 'good' | 'bad';
  readonly line: string;
}

/** Short enough to leave time to save the settings before the deferred reply times out. */
const TRIAL_TIMEOUT_MS = 6000;

/**
 * Sends a test direct message while the member waits, since that is the only way to know whether they accept them.
 * Returns the notice to show, and the change to make to their reminder.
 */
async function sendTrial(
  request: Request,
  hour: number,
  zone: string,
): Promise<SettingsNotice & Pick<StudyChanges, 'reminder'>> {
  const { api, memberId, interaction, respond, language, link } = request;
  const t = reminderTexts[language];
  await respond.defer();
  const signal = AbortSignal.timeout(TRIAL_TIMEOUT_MS);
  const stop = button(t.stop, stopRoute.id({ from: 'message', at: 0 }));
  const view = card('plain', text(t.trial(hour, bold(zone))), row(stop));
  const posted = api.openDirectMessages(memberId, signal).then(async (channelId) => {
    await api.postInChannel(channelId, view, interaction.id, signal);
    return channelId;
  });
  try {
    // The signal stops a call from being sent late, but it does not end the wait for a rate limit.
    const channelId = await withTimeout(TRIAL_TIMEOUT_MS, posted, new DeliveryError('The trial took too long'));
    return { tone: 'good', line: `${t.settings.saved} ${t.settings.trialSent}`, reminder: { hour, channelId } };
  } catch (error) {
    if (!(error instanceof DeliveryError)) throw error;
    if (MEMBER_CODES.includes(refusalCodeOf(error)))
      return { tone: 'bad', line: t.settings.refused(link, hour), reminder: 'refusal' };
    return { tone: 'bad', line: t.settings.unanswered };
  }
}

function studySettingsView(
  { context, language, link }: Request,
  settings: StudySettings,
  notice?: SettingsNotice,
): View {
  const t = reminderTexts[language].settings;
  const { newPerDay, timeZone, reminder } = settings;
  const isOn = reminder?.stopped_by === null;
  const cause = reminder?.stopped_by;
  return card(
    notice?.tone ?? 'plain',
    notice && text(notice.line),
    text(
      t.title,
      t.newCards(newPerDay),
      t.zone(bold(timeZone), clockIn(timeZone, context.now)),
      isOn ? t.reminder(reminder.hour) : t.noReminder,
      !notice && (cause === 'refusal' || cause === 'silence') && small(t.stoppedBy[cause]),
    ),
    text(small(t.howTo(link)), small(t.howCounted)),
    row(isOn && button(reminderTexts[language].stop, stopRoute.id({ from: 'settings', at: 0 }))),
  );
}

function clockIn(zone: string, now: number): string {
  return DateTime.fromMillis(now, { zone, locale: 'en' }).toFormat('HH:mm');
}

// The daily reminder

/** Discord delivers direct messages to this shard, so its process is the one that sends them. */
const DIRECT_MESSAGE_SHARD = 0;

export const reminderJob: Job = {
  name: 'reminders',
  everyMs: 1000,
  pace: REMINDERS_PER_SECOND,
  afterOutage: 'catchUp',
  async due({ db, now, shards }, limit) {
    if (!shards.ids.includes(DIRECT_MESSAGE_SHARD)) return [];
    const learners = await learnersToRemind(db, now, limit);
    return learners.map(({ id }): Task => ({ id, run: (context) => queueReminder(context, id) }));
  },
};

export function reminderKind({ BOT_LANGUAGE }: Config): OutboxKind<ReminderPayload> {
  return {
    name: REMINDER_KIND,
    payload: z.object({ learnerId: z.string(), day: z.string(), at: z.number() }),
    staleAfterMs: REMINDER_LATENESS_MS,
    perSecond: REMINDERS_PER_SECOND,
    async send(context, payload, nonce, wasTried) {
      await endFollowsIfGone(context, context.api, { memberId: payload.learnerId });
      const reminder = await prepareReminder(context, payload);
      if (!reminder) return;
      const { channel_id, language, unanswered } = reminder;
      const stopId = stopRoute.id({ from: 'message', at: payload.at });
      // After an attempt whose outcome is unknown, such as a crash, the bot looks for the reminder in the channel
      // before posting it again. The nonce is not enough, because Discord forgets it after a few minutes.
      if (!wasTried || !(await isPosted(context.api, channel_id, stopId))) {
        const view = reminderView(BOT_LANGUAGE ?? language, reminder, stopId, unanswered >= IGNORED_REMINDER_LIMIT);
        await context.api.postInChannel(channel_id, view, nonce);
      }
      await markReminded(context, payload, unanswered);
    },
    onRefusal: {
      locks: ({ learnerId }) => [`learner:${learnerId}`],
      async run({ tx }, { learnerId }, code) {
        if (MEMBER_CODES.includes(code)) await stopReminder(tx, learnerId, 'refusal');
      },
    },
  };
}

/** Looks for the reminder in the channel's latest messages by its stop button's id, which is unique to it. */
async function isPosted(api: DiscordApi, channelId: string, stopId: string): Promise<boolean> {
  try {
    return JSON.stringify(await api.fetchLatest(channelId)).includes(stopId);
  } catch (error) {
    if (refusalCodeOf(error) === undefined) throw error;
    return false;
  }
}

const DATES_SHOWN = 3;

function reminderView(
  language: Language,
  { due, chapters }: { due: number; chapters: readonly Chapter[] },
  stopId: string,
  isLast: boolean,
): View {
  const t = reminderTexts[language];
  const buttons = row(button(t.revise, reviseRoute.id({}), 'primary'), button(t.stop, stopId));
  const dates = chapters.slice(0, DATES_SHOWN).map((chapter) => dueLine({ language }, chapter));
  return card('plain', text(t.due(due), ...dates, isLast && t.last), buttons);
}
