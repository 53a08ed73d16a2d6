import { createServer } from 'node:http';
import { closeServer, listenOnLoopback } from './discord/http.ts';
import { LoopbackDiscord } from './discord/index.ts';
import { Actions } from './site/actions.ts';
import { SERVER_ID } from './site/cast.ts';
import { Feed } from './site/feed.ts';
import { loadHistory, saveHistory } from './site/history.ts';
import { serveSite } from './site/server.ts';

const UPKEEP_INTERVAL_MS = 200;

export interface PlaygroundOptions {
  /** The page's port, or 0 for any free one. */
  port: number;
  /** Where the chat is kept between runs. */
  stateFile: string;
  /** Lines that the first screen offers to run, such as `/name option:value`. By default, the first commands. */
  suggestions?: readonly string[];
}

export interface Playground {
  url: string;
  /** With `token`, what the bot needs to connect. */
  apiUrl: string;
  token: string;
  close: () => Promise<void>;
}

/** Starts a Discord on loopback, and a page on which to talk to whichever bot connects to it. */
export async function startPlayground({ port, stateFile, suggestions }: PlaygroundOptions): Promise<Playground> {
  const discord = await LoopbackDiscord.start({ guilds: [SERVER_ID] });
  const site = { discord, feed: new Feed(discord, suggestions), actions: new Actions(discord) };
  const server = createServer((request, response) => void serveSite(site, request, response));
  let url: string;
  try {
    loadHistory(discord.chat, stateFile);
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

  function upkeep(): void {
    const status = `${discord.registrations} ${discord.readyShards}`;
    if (status !== announced) site.feed.sceneChanged();
    announced = status;
    for (const refusal of discord.refusals.splice(0)) console.warn(`Discord would refuse ${refusal}`);
    try {
      if (unsaved) saveHistory(discord.chat, stateFile);
    } catch (error) {
      console.warn(`The playground's chat could not be saved: ${String(error)}`);
    }
    unsaved = false;
  }

  const timer = setInterval(upkeep, UPKEEP_INTERVAL_MS);
  return {
    url,
    apiUrl: discord.apiUrl,
    token: discord.token,
    async close() {
      clearInterval(timer);
      await Promise.all([closeServer(server), discord.close()]);
      upkeep();
    },
  };
}
