// A bot with no behaviour, for tests that answer each interaction by hand, and short ways to write its JSON.
import { once } from 'node:events';
import { Client, Events, type ClientOptions, type Interaction } from 'discord.js';
import { onTestFinished } from 'vitest';
import { LoopbackDiscord, type LoopbackOptions } from '../../playground/discord/index.ts';
import { Member } from '../support/member.ts';

export const V2 = 1 << 15;
export const text = (content: string) => ({ type: 10, content });
export const button = (id: string) => ({ type: 2, style: 1, label: id, custom_id: id });
export const row = (...components: object[]) => ({ type: 1, components });
export const v2 = (...components: { type: number }[]) => ({ flags: V2, components });
export const option = (name: string, more = {}) => ({ type: 3, name, description: 'An option', ...more });
export const command = (name: string, more = {}) => ({ name, description: 'A command', ...more });

export function newClient(discord: { apiUrl: string }, options: Partial<ClientOptions> = {}) {
  const client = new Client({ intents: 1, rest: { api: discord.apiUrl, retries: 0 }, ...options });
  onTestFinished(() => client.destroy());
  return client;
}

export async function connect(discord: { apiUrl: string; token: string }, options: Partial<ClientOptions> = {}) {
  const client = newClient(discord, options);
  await Promise.all([once(client, Events.ClientReady), client.login(discord.token)]);
  return client;
}

export async function startDiscord(options?: LoopbackOptions) {
  const discord = await LoopbackDiscord.start(options);
  onTestFinished(() => discord.close());
  return discord;
}

/** A discord.js client with no handler, which the test drives by hand, and a member to talk to it. */
export async function bareBot(options?: LoopbackOptions) {
  const discord = await startDiscord(options);
  const client = await connect(discord);
  const register = (body: object[]) => client.rest.put(`/applications/${discord.applicationId}/commands`, { body });
  await register([
    command('try', {
      options: [
        option('word', { autocomplete: true, max_length: 10 }),
        option('who', { type: 6 }),
        option('file', { type: 11 }),
      ],
    }),
    { type: 3, name: 'Quote it' },
  ]);

  /** Does something as a member, and hands over the interaction that it causes, unanswered. */
  async function receive<Result>(act: () => Promise<Result>) {
    const arrival = new Promise<Interaction>((resolve) => client.once(Events.InteractionCreate, resolve));
    const answer = act();
    answer.catch(() => {});
    return { interaction: await arrival, answer };
  }

  const alice = new Member(discord, 'Alice');
  async function slash(options = {}, member = alice) {
    const { interaction, answer } = await receive(() => member.run('try', options));
    if (!interaction.isChatInputCommand()) throw new Error('Not a slash command');
    return { interaction, answer };
  }

  const callback = ({ id, token }: Interaction, type: number, data?: object) =>
    client.rest.post(`/interactions/${id}/${token}/callback`, { body: { type, data }, auth: false });

  return { discord, client, alice, register, receive, slash, callback };
}
