import { DiscordAPIError, RESTJSONErrorCodes as Code, type REST } from 'discord.js';
import { refusalCodeOf } from '../../discord/delivery.ts';
import type { Sample } from '../../discord/sample.ts';
import type { View } from '../../discord/view.ts';
import { causeOf } from '../../runtime/startup-error.ts';
import { fault, sound, type Finding } from './finding.ts';
import { postEditDelete, type Failure } from './posting.ts';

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

interface Verdict {
  readonly text: string;
  /** What it rules out for the samples that follow. */
  readonly ends?: 'files' | 'all';
}

function verdictOn(name: string, view: View, { step, error, messageId }: Failure): Verdict {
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

/** One at a time, at the pace that Discord sets for the channel. Once `signal` aborts, the sample under way is the last. */
export async function* checkChannel(
  rest: REST,
  channelId: string,
  samples: readonly Sample[],
  signal?: AbortSignal,
): AsyncGenerator<Finding> {
  const ended = new Set<Verdict['ends']>();
  let accepted = 0;
  for (const { name, draw } of samples) {
    if (ended.has('all')) return;
    if (signal?.aborted) {
      yield fault('channel', `Stopped before "${name}". Run this again to try every sample.`);
      return;
    }
    let view: View;
    try {
      view = await draw();
    } catch (error) {
      yield fault('channel', `"${name}" cannot be drawn on this machine (${causeOf(error)}). Install the bot again.`);
      continue;
    }
    if (ended.has('files') && view.files?.length) continue;
    const failures = await postEditDelete(rest, channelId, view);
    if (failures.length === 0) accepted++;
    for (const { text, ends } of failures.map((failure) => verdictOn(name, view, failure))) {
      ended.add(ends);
      yield fault('channel', text);
    }
  }
  if (accepted > 0)
    yield sound('channel', `Discord let ${accepted} of ${samples.length} samples be posted, edited and deleted.`);
}
