// Tries the bot's messages in a real channel: posts, edits and deletes each, and says what to do about a refusal.
import { randomBytes } from 'node:crypto';
import {
  ComponentType,
  DiscordAPIError,
  MessageFlags,
  RESTJSONErrorCodes as Code,
  Routes,
  type APIComponentInContainer,
  type REST,
} from 'discord.js';
import { z } from 'zod';
import { payloadOf } from '../../discord/api.ts';
import { refusalCodeOf } from '../../discord/delivery.ts';
import type { View } from '../../discord/view.ts';
import { causeOf } from '../../runtime/startup-error.ts';
import { fault, sound, type Finding } from './finding.ts';

/** A message that the bot really drew. */
export interface Sample {
  /** What the host reads if Discord refuses it. */
  readonly name: string;
  readonly view: View;
}

export const CHANNEL_ADVICE =
  'In Discord, turn on Developer Mode under Advanced, then use Copy Channel ID on the channel.';

const NOT_FOR_MESSAGES = 'This channel takes no message. Choose a text channel.';

/** The refusals that are about the channel, and that every sample would meet. */
const CLOSED: Readonly<Record<number, string>> = {
  [Code.UnknownChannel]: `Discord knows no channel with this id. ${CHANNEL_ADVICE}`,
  [Code.MissingAccess]: 'The bot cannot see this channel. Invite it to that server, and give it View Channel there.',
  [Code.MissingPermissions]:
    'The bot may not write in this channel. Give it Send Messages there, or in a thread Send Messages in Threads.',
  [Code.CannotSendMessagesInNonTextChannel]: NOT_FOR_MESSAGES,
  [Code.CannotSendAMessageInAForumChannel]: NOT_FOR_MESSAGES,
  [Code.ThreadLocked]: 'This thread is locked. Choose another channel.',
};

const NO_FILES =
  'The bot may not attach files here, so no sample with a picture or a file was tried. Give it Attach Files.';

/**
 * Tries one sample at a time, at the pace that Discord sets for the channel.
 * Once `signal` aborts, the sample under way is deleted and no other is posted.
 */
export async function* checkChannel(
  rest: REST,
  channelId: string,
  samples: readonly Sample[],
  signal?: AbortSignal,
): AsyncGenerator<Finding> {
  const ended = new Set<Advice['ends']>();
  let accepted = 0;
  for (const { name, view } of samples) {
    if (ended.has('all')) return;
    if (signal?.aborted) {
      yield fault('channel', `Stopped before "${name}". Run this again to try every sample.`);
      return;
    }
    if (ended.has('files') && view.files?.length) continue;
    const failures = await postEditDelete(rest, channelId, view);
    if (failures.length === 0) accepted++;
    for (const { text, ends } of failures.map((failure) => explain(name, view, failure))) {
      ended.add(ends);
      yield fault('channel', text);
    }
  }
  if (accepted > 0)
    yield sound('channel', `Discord let ${accepted} of ${samples.length} samples be posted, edited and deleted.`);
}

interface Failure {
  readonly step: 'post' | 'edit' | 'delete';
  readonly error: unknown;
  readonly messageId?: string;
}

const messageSchema = z.object({ id: z.string() });

/** Posts a view without notifying anyone, edits it as a redraw would, and deletes it whatever the edit did. */
async function postEditDelete(rest: REST, channelId: string, view: View): Promise<Failure[]> {
  const { body, files } = payloadOf(makeHarmless(view), MessageFlags.SuppressNotifications);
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
  await rest
    .patch(route, payloadOf(makeHarmless(view)))
    .catch((error: unknown) => failures.push({ step: 'edit', error }));
  await rest.delete(route).catch((error: unknown) => failures.push({ step: 'delete', error, messageId }));
  return failures;
}

function disableControls(part: APIComponentInContainer): APIComponentInContainer {
  if (part.type === ComponentType.ActionRow) {
    return { ...part, components: part.components.map((control) => ({ ...control, disabled: true })) };
  }
  if (part.type !== ComponentType.Section || part.accessory.type !== ComponentType.Button) return part;
  return { ...part, accessory: { ...part.accessory, disabled: true } };
}

/** The bot may be running, and a sample's buttons are real ones: one of them erases whoever presses it. */
function makeHarmless({ container, files }: View): View {
  return { container: { ...container, components: container.components.map(disableControls) }, files };
}

interface Advice {
  readonly text: string;
  /** Which of the remaining samples would fail in the same way, and are skipped. */
  readonly ends?: 'files' | 'all';
}

function explain(name: string, view: View, { step, error, messageId }: Failure): Advice {
  const code = refusalCodeOf(error);
  // A sample holds no member's text, so Discord's own words can be shown. They name each refused field.
  const cause = code === undefined ? causeOf(error) : `${code}: ${causeOf(error)}`;
  if (step === 'delete')
    return { text: `Sample message ${messageId} could not be deleted (${cause}). Delete it by hand.`, ends: 'all' };
  if (!(error instanceof DiscordAPIError)) {
    return {
      text: `Discord did not answer the ${step} of "${name}" (${cause}). Check the network, and whether it is left in the channel.`,
      ends: 'all',
    };
  }
  if (code === Code.MissingPermissions && view.files?.length) return { text: NO_FILES, ends: 'files' };
  const closed = code === undefined ? undefined : CLOSED[code];
  if (closed) return { text: closed, ends: 'all' };
  return {
    text: `Discord refused to ${step} "${name}" (${cause}). Unless a rule of the server explains it, report it as a bug.`,
  };
}
