import { z } from 'zod';
import { TOKEN_LIFE_MS } from '../discord/api.ts';
import type { Request } from '../discord/request.ts';
import { card, refusal, text, type View } from '../discord/view.ts';
import { TEXTS } from '../i18n/index.ts';
import type { OrderKind } from '../jobs/outbox.ts';
import { addToOutbox, releaseOrder, removeOrder } from '../jobs/outbox-store.ts';
import { storageFaultOf } from '../storage/faults.ts';
import { callOff, ReplayedInteraction, wasHandled } from '../storage/once.ts';
import { shardKeyOf } from '../storage/shards.ts';
import type { Deadline, Write } from '../storage/store.ts';

// While bulk work is under way, the outbox holds a notice for the next run of the bot, in case this one crashes.

const STATUS_MARK = '⏳';

export function statusView(line: string): View {
  return card('quiet', text(`${STATUS_MARK} ${line}`));
}

const payloadSchema = z.object({
  interactionId: z.string(),
  token: z.string(),
  isPress: z.boolean(),
  language: z.enum(['fr', 'en']),
});

export const interruptedNotice: OrderKind<z.infer<typeof payloadSchema>> = {
  name: 'interrupted',
  payload: payloadSchema,
  staleAfterMs: TOKEN_LIFE_MS,
  async send({ api, write, now }, { interactionId, token, isPress, language }) {
    const { bulk, common } = TEXTS[language];
    const isCalledOff = await write([], (tx) => callOff(tx, interactionId, now));
    const notice = isCalledOff ? refusal(bulk.interrupted.undone) : card('good', text(bulk.interrupted.done));
    // A command's result may be on show already, and then stays.
    const shown = JSON.stringify((await api.fetchReply(token)).components);
    if (isPress || shown === '[]' || shown.includes(`"${STATUS_MARK} `)) await api.editByToken(token, notice);
    else if (shown.includes(common.filesFollow)) await api.followUp(token, notice);
  },
};

const keyOf = (interactionId: string): string => `interrupted:${interactionId}`;

/** False if the database takes no write: an export must work all the same. */
export async function noteUnderWay(
  write: Write,
  request: Request,
  deadline: Deadline,
  runId: string,
): Promise<boolean> {
  const { interaction, context, language } = request;
  const { id: interactionId, token, guildId } = interaction;
  const order = {
    key: keyOf(interactionId),
    kind: interruptedNotice.name,
    payload: { interactionId, token, isPress: interaction.isMessageComponent(), language },
    dueAt: context.now,
    shardKey: guildId ? shardKeyOf(guildId) : 0,
    heldBy: runId,
  };
  try {
    await write(
      [],
      async (tx) => {
        if ((await wasHandled(tx, interactionId)) || !(await addToOutbox(tx, order))) throw new ReplayedInteraction();
      },
      { deadline },
    );
    return true;
  } catch (error) {
    const fault = storageFaultOf(error);
    if (fault === 'full' || fault === 'readOnly') return false;
    throw error;
  }
}

/** Drops the notice, or has it sent if Discord was away when the answer left. Never rejects: it goes stale by itself. */
export async function noteOver(write: Write, interactionId: string, isTold: boolean): Promise<void> {
  await write<unknown>([], (tx) => (isTold ? removeOrder : releaseOrder)(tx, keyOf(interactionId))).catch(() => {});
}
