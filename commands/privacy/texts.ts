// What /donnees says, in French and in English.

import { ERASURE_DAYS } from '../../src/character/rules.ts';
import { number } from '../../src/core/i18n/en.ts';
import { count } from '../../src/core/i18n/fr.ts';
import type { Link } from '../../src/core/i18n/language.ts';
import { SERVER_RETENTION_DAYS } from '../../src/settings/settings.ts';

const fr = {
  fileName: 'mes-donnees',
  exported: '📦 Voici tout ce que je sais de toi, en JSON.',
  confirm: `### Effacer toutes tes données ?
Tes dicos, tes personnages et ton or disparaissent de tous les serveurs, et tes parties et tournois en cours sont abandonnés. **Tu ne pourras pas annuler.**`,
  others: (items: number) => `et ${count(items, 'autre')}`,
  afterwards: (link: Link) => `Les messages déjà publiés sur Discord restent en place.
Pendant ${ERASURE_DAYS} jours, un nouveau personnage commencera avec une bourse vide.
Pour garder une copie, passe d'abord par ${link('donnees exporter')}.`,
  erased: `✅ Tes données sont effacées. Il reste une empreinte datée, sans ton nom, qui disparaîtra dans ${ERASURE_DAYS} jours, et les sauvegardes du bot, jusqu'à leur remplacement.`,
  help: (
    link: Link,
  ) => `Je garde tes dicos, tes révisions, tes personnages, tes parties et tes quiz récents. Je ne lis pas les messages des salons.

${link('donnees exporter')} : tout ce que je sais de toi
${link('donnees supprimer')} : efface tout, partout

Les données d'un serveur disparaissent ${SERVER_RETENTION_DAYS} jours après mon départ.`,
};

const en: typeof fr = {
  fileName: 'my-data',
  exported: '📦 Here is all that I hold about you, as JSON.',
  confirm: `### Erase all your data?
Your dictionaries, characters and gold go from every server, and your running games and tournaments are given up. **You can't undo this.**`,
  others: (items) => `and ${number(items)} more`,
  afterwards: (link) => `Messages already posted on Discord stay where they are.
For ${ERASURE_DAYS} days, a new character will start with an empty purse.
To keep a copy, run ${link('donnees exporter')} first.`,
  erased: `✅ Your data is erased. What remains is a dated fingerprint, without your name, which goes in ${ERASURE_DAYS} days, and the bot's backups, until they are replaced.`,
  help: (
    link,
  ) => `I keep your dictionaries, your revision, your characters, and your recent games and quizzes. I don't read the messages in channels.

${link('donnees exporter')}: all that I hold about you
${link('donnees supprimer')}: erases it all, everywhere

A server's data goes ${SERVER_RETENTION_DAYS} days after I leave it.`,
};

export const privacyTexts = { fr, en };
