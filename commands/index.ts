import { randomUUID } from 'node:crypto';
import type { Command } from '../src/discord/command.ts';
import type { Config } from '../src/operations/config.ts';
import { createLogger } from '../src/operations/log.ts';
import type { House } from '../src/war/tables/table.ts';
import { aide } from './aide.ts';
import { bataille } from './bataille/index.ts';
import { Presenter } from './bataille/presenter.ts';
import { Bot, type BotOptions } from './bot.ts';
import { classement } from './classement.ts';
import { capture } from './dico/capture.ts';
import { dico } from './dico/index.ts';
import { donnees } from './donnees.ts';
import { donner } from './donner.ts';
import { gestion } from './gestion/index.ts';
import { quotidien } from './quotidien.ts';
import { sac } from './sac/index.ts';
import { shop } from './shop/index.ts';

export type { Bot };

function houseOf(config: Config, random: House['random'] = randomUUID): House {
  return { challengeMs: config.CHALLENGE_TIMEOUT_SECONDS * 1000, moveMs: config.GAME_TIMEOUT_SECONDS * 1000, random };
}

/** Every command. A new one is added here. */
export function createCommands(
  config: Config,
  house: House = houseOf(config),
  presenter: Presenter = new Presenter(createLogger('silent')),
): readonly Command[] {
  return [
    aide(config),
    dico,
    capture,
    bataille(house, presenter),
    shop,
    sac,
    quotidien,
    donner,
    classement,
    gestion,
    donnees,
  ];
}

export function createBot(options: BotOptions): Bot {
  const house = houseOf(options.config, options.random);
  const presenter = new Presenter(options.log);
  return new Bot(options, { commands: createCommands(options.config, house, presenter), house, presenter });
}
