import { once } from 'node:events';
import {
  Client,
  Events,
  GatewayIntentBits,
  MessageFlags,
  type APIMessageTopLevelComponent,
  type Interaction,
} from 'discord.js';

// The floor: discord.js as it comes, answering a constant. That is one word, unless FLOOR_COMPONENTS gives a message.

/** They are Besace's own, which the loopback Discord has checked. */
function isList(value: unknown): value is APIMessageTopLevelComponent[] {
  return Array.isArray(value);
}

const { Ephemeral, IsComponentsV2 } = MessageFlags;
const given: unknown = JSON.parse(process.env.FLOOR_COMPONENTS ?? '[]');
// discord.js would copy plain objects at each answer, to rename their fields.
const components = (isList(given) ? given : []).map((component) => ({ toJSON: () => component }));
const allowedMentions = { parse: [], users: [] };

function answer(interaction: Interaction): Promise<unknown> | undefined {
  if (interaction.isButton()) return interaction.update({ components, allowedMentions, flags: IsComponentsV2 });
  if (!interaction.isChatInputCommand()) return undefined;
  if (components.length === 0) return interaction.reply({ content: 'pong', flags: Ephemeral });
  return interaction.reply({ components, allowedMentions, flags: Ephemeral | IsComponentsV2 });
}

const client = new Client({ intents: [GatewayIntentBits.Guilds], rest: { api: process.env.DISCORD_API_URL } });
client.on(Events.InteractionCreate, (interaction) => void answer(interaction));
process.on('SIGTERM', () => process.exit());

await Promise.all([once(client, Events.ClientReady), client.login(process.env.DISCORD_TOKEN)]);
await client.application?.commands.set([{ name: 'ping', description: 'Answers pong' }]);
console.error('The floor is ready. ');
