import {
  ApplicationCommandType,
  GatewayDispatchEvents,
  InteractionType,
  type APIInteraction,
  type Client,
} from 'discord.js';
import type { Logger } from '../runtime/log.ts';
import { noteThread } from './threads.ts';

/** discord.js asks the cache for a poll's channel unless the poll names it, and throws where it has none. */
function namePollChannels(interaction: APIInteraction): void {
  if (interaction.type !== InteractionType.ApplicationCommand) return;
  if (interaction.data.type !== ApplicationCommandType.Message) return;
  for (const { poll, channel_id } of Object.values(interaction.data.resolved.messages)) {
    if (poll) Object.assign(poll, { channel_id });
  }
}

/** A packet that discord.js cannot read is logged and dropped, where it would have ended the process. */
export function guardPackets(client: Client, log: Logger): void {
  function contained(read: () => unknown): unknown {
    try {
      return read();
    } catch (error) {
      log.error({ error }, 'packet not handled');
      return false;
    }
  }

  client.ws.on(GatewayDispatchEvents.InteractionCreate, (interaction: APIInteraction) => {
    contained(() => {
      namePollChannels(interaction);
      noteThread(interaction);
    });
  });

  // This method is private, but no public hook sees its errors: those of queued packets come from a bare timer.
  const handlePacket: unknown = Reflect.get(client.ws, 'handlePacket');
  if (typeof handlePacket !== 'function') return;
  Reflect.set(client.ws, 'handlePacket', (...packet: unknown[]) =>
    contained(() => Reflect.apply(handlePacket, client.ws, packet)),
  );
}
