import { randomBytes } from 'node:crypto';
import { ComponentType, MessageFlags, Routes, type APIComponentInContainer, type REST } from 'discord.js';
import { z } from 'zod';
import { payloadOf } from '../../discord/api.ts';
import type { View } from '../../discord/view.ts';

export interface Failure {
  readonly step: 'post' | 'edit' | 'delete';
  readonly error: unknown;
  readonly messageId?: string;
}

const messageSchema = z.object({ id: z.string() });

function disabled(part: APIComponentInContainer): APIComponentInContainer {
  if (part.type === ComponentType.ActionRow) {
    return { ...part, components: part.components.map((control) => ({ ...control, disabled: true })) };
  }
  if (part.type !== ComponentType.Section || part.accessory.type !== ComponentType.Button) return part;
  return { ...part, accessory: { ...part.accessory, disabled: true } };
}

/** The bot may be running, and a sample's buttons are real ones: one of them erases whoever presses it. */
function harmless({ container, files }: View): View {
  return { container: { ...container, components: container.components.map(disabled) }, files };
}

/** Posts a view without notifying anyone, edits it as a redraw would, and deletes it whatever the edit did. */
export async function postEditDelete(rest: REST, channelId: string, view: View): Promise<Failure[]> {
  const { body, files } = payloadOf(harmless(view), MessageFlags.SuppressNotifications);
  // discord.js sends a post again when its answer is lost, and the first copy would never be deleted.
  const once = { nonce: randomBytes(12).toString('hex'), enforce_nonce: true };
  let messageId: string;
  try {
    const posted = await rest.post(Routes.channelMessages(channelId), { body: { ...body, ...once }, files });
    messageId = messageSchema.parse(posted).id;
  } catch (error) {
    return [{ step: 'post', error }];
  }
  const route = Routes.channelMessage(channelId, messageId);
  const failures: Failure[] = [];
  await rest.patch(route, payloadOf(harmless(view))).catch((error: unknown) => failures.push({ step: 'edit', error }));
  await rest.delete(route).catch((error: unknown) => failures.push({ step: 'delete', error, messageId }));
  return failures;
}
