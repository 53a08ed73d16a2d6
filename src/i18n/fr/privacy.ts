import { ERASURE_DAYS } from '../../character/erasures.ts';
import type { Link } from '../words.ts';

export const privacy = {
  fileName: 'mes-donnees',
  exported: '📦 Voici tout ce que je sais de toi, en JSON.',
  confirm: (link: Link) => `### Effacer toutes tes données ?
Tes dicos, tes personnages et ton or disparaissent de tous les serveurs, et tes parties en cours sont abandonnées. **Tu ne pourras pas annuler.**
Pendant ${ERASURE_DAYS} jours, un nouveau personnage commencera avec une bourse vide.
Pour garder une copie, passe d'abord par ${link('donnees exporter')}.`,
  erased: `✅ Tes données sont effacées. Il ne reste qu'une empreinte datée, sans ton nom, qui disparaîtra dans ${ERASURE_DAYS} jours.`,
};
