// The yardstick: discord.js as it comes, answering one word to any command.
import { once } from 'node:events';
import { Client, Events, GatewayIntentBits, MessageFlags } from 'discord.js';

const client = new Client({ intents: [GatewayIntentBits.Guilds], rest: { api: process.env.DISCORD_API_URL } });
client.on(Events.InteractionCreate, (interaction) => {
  if (interaction.isChatInputCommand()) void interaction.reply({ content: 'pong', flags: MessageFlags.Ephemeral });
});

await Promise.all([once(client, Events.ClientReady), client.login(process.env.DISCORD_TOKEN)]);
await client.application?.commands.set([{ name: 'ping', description: 'Answers pong' }]);
console.error('The bare bot is ready. It answers /ping.');
