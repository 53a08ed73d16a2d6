import { z } from 'zod';
import { ID, NUMBER, route } from '../../src/discord/route.ts';

export const reviseRoute = route('reminder-revise', { dictionaryId: ID, side: z.enum(['key', 'value']) });

/**
 * It stops the reminders of whoever presses it, under their settings or under a direct message.
 * `at` is the time of the reminder that bears it, by which the bot finds that message again, and 0 elsewhere.
 */
export const stopRoute = route('reminder-stop', { from: z.enum(['settings', 'message']), at: NUMBER });
