// What a feature is, what features are given, and how they add up to one bot.

import { randomUUID } from 'node:crypto';
import type { BotParts, Listener } from '../src/core/bot.ts';
import type { Config } from '../src/core/config.ts';
import type { DomainData } from '../src/core/db/personal-data.ts';
import type { Context } from '../src/core/db/store.ts';
import { interruptedNotice } from '../src/core/discord/bulk.ts';
import { joinGroups, type Command, type GroupPart } from '../src/core/discord/command.ts';
import type { Maybe } from '../src/core/discord/view.ts';
import type { I18n } from '../src/core/i18n/language.ts';
import type { Job } from '../src/core/jobs/job.ts';
import { outboxJobs, type OutboxKind } from '../src/core/jobs/outbox.ts';
import { LiveMessages, redrawJob, redrawReopenedThreads, type LiveKind } from '../src/core/live/messages.ts';
import type { Logger } from '../src/core/log.ts';
import { Uploads } from '../src/dictionary/uploads.ts';
import { Painter } from '../src/pictures/painter.ts';
import { tournamentOrigin } from '../src/tournaments/matches.ts';
import { adventureOrigin } from '../src/war/adventure.ts';
import { challengeOrigin } from '../src/war/challenges.ts';
import type { GameOptions } from '../src/war/table.ts';
import { helpTexts } from './help/texts.ts';
import type { Abilities } from './settings/abilities.ts';

/** The pages of /aide, in the order of their buttons. */
export const HELP_TOPICS = ['dico', 'study', 'war', 'character', 'managing', 'data'] as const;
type HelpTopic = (typeof HELP_TOPICS)[number];

/** Things of one kind that an erasure would take, in markdown. The confirmation leaves out a kind that has no items. */
export interface Loss {
  readonly title: string;
  /** One line each, of at most 130 characters, the most important first. Only the first few are shown. */
  readonly items: readonly string[];
}

/** All that one feature adds to the bot. Each folder's index.ts exports one, and every field is optional. */
export interface Feature {
  /** Its own commands, and the subcommands that it adds to a shared one: `dico.with(revise)`. */
  readonly commands?: readonly (Command | GroupPart)[];
  /** Its paragraph on a page of /aide, or false if the reader cannot use it here. */
  readonly help?: Partial<Record<HelpTopic, (i18n: I18n, can: Abilities) => Maybe<string>>>;
  /** What it does on a timer. */
  readonly jobs?: readonly Job[];
  /** Its messages that are redrawn whenever a stored state changes. */
  readonly liveMessages?: readonly LiveKind[];
  /** What it sends to Discord after a commit. */
  readonly outbox?: readonly OutboxKind[];
  /** Its tables, and how they are exported, erased and pruned. */
  readonly data?: readonly DomainData[];
  /** What the confirmation of an erasure must name, because the member may not expect to lose it. */
  readonly losses?: (i18n: I18n, context: Pick<Context, 'db' | 'now'>, memberId: string) => Promise<Loss[]>;
  /** Listens to Discord's events other than interactions. */
  readonly listen?: Listener;
}

/** What several features share, beyond what comes with each request. */
export interface Dependencies {
  readonly config: Config;
  readonly log: Logger;
  readonly live: LiveMessages;
  readonly painter: Painter;
  readonly games: GameOptions;
  readonly uploads: Uploads;
}

/** `random` seeds each game, so tests pass one that repeats. */
export function createDependencies(config: Config, log: Logger, random: () => string = randomUUID): Dependencies {
  const games: GameOptions = {
    challengeMs: config.CHALLENGE_TIMEOUT_SECONDS * 1000,
    moveMs: config.GAME_TIMEOUT_SECONDS * 1000,
    random,
    origins: { challenge: challengeOrigin, adventure: adventureOrigin, tournament: tournamentOrigin },
    log,
  };
  return { config, log, games, live: new LiveMessages(), painter: new Painter(), uploads: new Uploads() };
}

export function commandsOf(features: readonly Feature[]): Command[] {
  return joinGroups(features.flatMap(({ commands = [] }) => commands));
}

/** Gathers the features into what the bot runs, with the jobs that redraw their messages and empty the outbox. */
export function combine(features: readonly Feature[], { live }: Dependencies): BotParts {
  return {
    commands: commandsOf(features),
    jobs: [
      ...features.flatMap(({ jobs = [] }) => jobs),
      redrawJob(
        live,
        features.flatMap(({ liveMessages = [] }) => liveMessages),
      ),
      ...outboxJobs([...features.flatMap(({ outbox = [] }) => outbox), interruptedNotice]),
    ],
    listeners: [redrawReopenedThreads, ...features.flatMap(({ listen }) => listen ?? [])],
    whereToCheck: ({ language, link }) => helpTexts[language].whereToCheck(link),
  };
}
