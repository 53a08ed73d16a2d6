import { once } from 'node:events';
import { Client, Events, GatewayIntentBits, MessageFlags } from 'discord.js';

// The floor: discord.js as it comes, answering a constant.

const client = new Client({ intents: [GatewayIntentBits.Guilds], rest: { api: process.env.DISCORD_API_URL } });
client.on(Events.InteractionCreate, (interaction) => {
  if (interaction.isChatInputCommand()) void interaction.reply({ content: 'pong', flags: MessageFlags.Ephemeral });
});
process.on('SIGTERM', () => process.exit());

await Promise.all([once(client, Events.ClientReady), client.login(process.env.DISCORD_TOKEN)]);
await client.application?.commands.set([{ name: 'ping', description: 'Answers pong' }]);
console.error('The floor is ready. ');
