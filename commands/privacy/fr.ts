import { ERASURE_DAYS } from '../../src/character/rules.ts';
import type { Link } from '../../src/core/i18n/language.ts';
import { SERVER_RETENTION_DAYS } from '../../src/settings/settings.ts';

export const privacy = {
  fileName: 'mes-donnees',
  exported: '📦 Voici tout ce que je sais de toi, en JSON.',
  confirm: (link: Link) => `### Effacer toutes tes données ?
Tes dicos, tes personnages et ton or disparaissent de tous les serveurs, et tes parties et tournois en cours sont abandonnés. **Tu ne pourras pas annuler.**
Les messages déjà publiés sur Discord restent en place.
Pendant ${ERASURE_DAYS} jours, un nouveau personnage commencera avec une bourse vide.
Pour garder une copie, passe d'abord par ${link('donnees exporter')}.`,
  erased: `✅ Tes données sont effacées. Il ne reste qu'une empreinte datée, sans ton nom, qui disparaîtra dans ${ERASURE_DAYS} jours.`,
  help: (
    link: Link,
  ) => `Je garde tes dicos, tes révisions, tes personnages, tes parties et tes quiz récents. Je ne lis pas les messages des salons.

${link('donnees exporter')} : tout ce que je sais de toi
${link('donnees supprimer')} : efface tout, partout

Les données d'un serveur disparaissent ${SERVER_RETENTION_DAYS} jours après mon départ.`,
};
