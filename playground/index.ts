import { createServer } from 'node:http';
import { closeServer, listenOnLoopback } from './discord/http.ts';
import { createUser, LoopbackDiscord } from './discord/index.ts';
import { Actions } from './site/actions.ts';
import { Classmates, type Crib } from './site/classmates.ts';
import { Clock } from './site/clock.ts';
import { MEMBERS, SERVER_ID } from './site/members.ts';
import { Feed } from './site/feed.ts';
import { loadHistory, saveHistory } from './site/history.ts';
import { createRoles, heldRoles } from './site/server-roles.ts';
import { serveSite } from './site/server.ts';

const REFRESH_INTERVAL_MS = 200;

export interface PlaygroundOptions {
  /** The page's port, or 0 for any free one. */
  port: number;
  /** Where the chat is kept between runs. */
  stateFile: string;
  /** Lines that the first screen offers to run, such as `/name option:value`. By default, the first commands. */
  suggestions?: readonly string[];
  /** Tells a quiz's simulated players the answers. Without it, they only guess. */
  crib?: Crib;
}

export interface Playground {
  url: string;
  /** With `token`, what the bot needs to connect. */
  apiUrl: string;
  token: string;
  /** The time that the bot should go by, if it is to follow when the page moves it on. */
  clock: Pick<Clock, 'now' | 'onHour'>;
  close: () => Promise<void>;
}

/** Starts a Discord on loopback, and a page on which to talk to whichever bot connects to it. */
export async function startPlayground({ port, stateFile, suggestions, crib }: PlaygroundOptions): Promise<Playground> {
  const discord = await LoopbackDiscord.start({ guilds: [SERVER_ID] });
  for (const { id, name } of MEMBERS) discord.users.set(id, createUser(name, id));
  createRoles(discord);
  const clock = new Clock(discord.chat);
  const classmates = new Classmates(discord, crib);
  const site = { discord, feed: new Feed(discord, suggestions), actions: new Actions(discord, clock, classmates) };
  const server = createServer((request, response) => void serveSite(site, request, response));
  let url: string;
  try {
    loadHistory(discord, stateFile);
    url = `http://127.0.0.1:${await listenOnLoopback(server, port)}`;
  } catch (error) {
    await discord.close();
    throw error;
  }

  let unsaved = false;
  let announced = '';
  discord.chat.onChange = (message) => {
    unsaved = true;
    site.feed.messageChanged(message);
  };

  function refresh(): void {
    const status = JSON.stringify([
      discord.registrations,
      discord.readyShards,
      discord.chat.aheadMs,
      heldRoles(discord),
    ]);
    if (status !== announced) {
      site.feed.pageStateChanged();
      unsaved = true;
    }
    announced = status;
    for (const refusal of discord.refusals.splice(0)) console.warn(`Discord would refuse ${refusal}`);
    try {
      if (unsaved) saveHistory(discord, stateFile);
    } catch (error) {
      console.warn(`The playground's chat could not be saved: ${String(error)}`);
    }
    unsaved = false;
  }

  const timer = setInterval(refresh, REFRESH_INTERVAL_MS);
  return {
    url,
    apiUrl: discord.apiUrl,
    token: discord.token,
    clock,
    async close() {
      clearInterval(timer);
      classmates.dismiss();
      await Promise.all([closeServer(server), discord.close()]);
      refresh();
    },
  };
}
