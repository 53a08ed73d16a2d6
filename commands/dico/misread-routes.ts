import { z } from 'zod';
import { ID, NUMBER, route } from '../../src/discord/route.ts';

export const MENUS = ['keyColumn', 'valueColumn', 'separator', 'encoding'] as const;
export const SWITCHES = ['header', 'twoLines', 'continuation', 'html'] as const;

/** The options that a control was drawn for, whatever another panel has tried since. */
const SHOWN = { uploadId: ID, choice: NUMBER };

export const misreadRoutes = {
  open: route('dico-misread', { uploadId: ID }),
  pick: route('dico-misread-pick', { ...SHOWN, option: z.enum(MENUS) }),
  turn: route('dico-misread-turn', { ...SHOWN, option: z.enum(SWITCHES), to: z.enum(['on', 'off']) }),
  type: route('dico-misread-type', SHOWN),
  apply: route('dico-misread-apply', SHOWN),
};
