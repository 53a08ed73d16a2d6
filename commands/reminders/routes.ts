import { z } from 'zod';
import { ID, route } from '../../src/discord/route.ts';

export const reviseRoute = route('reminder-revise', { dictionaryId: ID, side: z.enum(['key', 'value']) });

/** It stops the reminders of whoever presses it, under their settings or under a direct message. */
export const stopRoute = route('reminder-stop', { from: z.enum(['settings', 'message']) });
