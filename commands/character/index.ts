import { characterData } from '../../src/character/personal-data.ts';
import type { Dependencies, Feature } from '../feature.ts';
import { gestion } from '../settings/index.ts';
import { sac } from './bag.ts';
import { classement, donner, quotidien } from './gold.ts';
import { catalogue, gold, journal, put, reset, restore, withdraw } from './manage.ts';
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
      gestion.with(catalogue(log), put, withdraw, restore, gold, journal, reset(games)),
    ],
    help: {
      character: ({ language, link }, settings) => characterTexts[language].help(link, settings),
      managing: ({ language, link }) => characterTexts[language].managerHelp(link),
    },
    data: [characterData],
  };
}
