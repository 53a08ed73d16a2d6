import { RESTJSONErrorCodes } from 'discord.js';
import { z } from 'zod';
import type { DiscordApi } from '../../src/discord/api.ts';
import { refusalCodeOf } from '../../src/discord/delivery.ts';
import type { Job, Task } from '../../src/jobs/job.ts';
import type { OrderKind } from '../../src/jobs/outbox.ts';
import {
  LATEST_REMINDER_MS,
  noteReminded,
  orderReminder,
  REMINDER_ORDER,
  remindingOf,
  type ReminderOrder,
} from '../../src/learning/reminders/reminder-service.ts';
import { learnersToRemind, stopReminder } from '../../src/learning/reminders/reminder-store.ts';
import { IGNORED_REMINDER_LIMIT, REMINDERS_PER_SECOND } from '../../src/limits/reminders.ts';
import type { Config } from '../../src/runtime/config.ts';
import { reminderView, signatureOf } from './views.ts';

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

export function reminderOrder({ BOT_LANGUAGE }: Config): OrderKind<ReminderOrder> {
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
