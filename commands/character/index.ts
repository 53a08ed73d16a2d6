// A member's character: the shop, the bag, gold, gifts and the ranking, and what managers do about them.
// The rules and the transactions are in src/character.

import { characterData } from '../../src/character/personal-data.ts';
import type { Dependencies, Feature } from '../feature.ts';
import { gestion } from '../settings/index.ts';
import { sac } from './bag.ts';
import { manageCatalogue, manageItem, removeFromShop, restoreCatalogue } from './catalogue.ts';
import { classement, donner, quotidien } from './gold.ts';
import { manageGold, resetMember, showLedger } from './manage.ts';
import { shop } from './shop.ts';
import { characterTexts } from './texts.ts';

export function character({ games, log }: Dependencies): Feature {
  return {
    commands: [
      shop,
      sac,
      quotidien,
      donner,
      classement,
      gestion.with(manageCatalogue(log), manageItem, removeFromShop, restoreCatalogue),
      gestion.with(manageGold, showLedger, resetMember(games)),
    ],
    help: {
      character: ({ language, link }, can) => can.haveCharacter && characterTexts[language].help(link, can),
      managing: ({ language, link }, can) => can.manage && characterTexts[language].managerHelp(link),
    },
    data: [characterData],
  };
}
