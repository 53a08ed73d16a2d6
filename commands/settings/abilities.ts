// What one member can do in the place where they are, so that the bot suggests nothing that it would refuse them.

import { economyOf, isGuildInstall, managesServer, type Request } from '../../src/core/discord/request.ts';
import { loadEconomy, type Settings } from '../../src/settings/settings.ts';

/** A setting that does not apply in this place reads as switched off. */
export interface Abilities extends Settings {
  /** False where only the member has installed the bot: they have their dictionary there, and no character. */
  readonly haveCharacter: boolean;
  readonly inServer: boolean;
  readonly manage: boolean;
  readonly publish: boolean;
}

export async function abilitiesOf(request: Request): Promise<Abilities> {
  const { interaction, context } = request;
  const { settings } = await loadEconomy(context.db, economyOf(request));
  const haveCharacter = isGuildInstall(interaction);
  const inServer = haveCharacter && interaction.guildId !== null;
  const manage = inServer && managesServer(interaction);
  return {
    ...settings,
    ...(!inServer && { stakes: false, gifts: false, quiz: false, studyGold: 0 }),
    ...(!haveCharacter && { games: false, shop: false, dailyGold: 0 }),
    haveCharacter,
    inServer,
    manage,
    publish: inServer && (manage || settings.publishers === 'tous'),
  };
}
