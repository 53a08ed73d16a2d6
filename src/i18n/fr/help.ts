import { BAG_SLOTS, FORCE_LIMIT } from '../../character/bag.ts';
import { DAILY_BOT_REWARD_LIMIT, DAILY_REWARD_LIMIT, REWARDS } from '../../character/earning.ts';
import { SERVER_RETENTION_DAYS } from '../../privacy/servers.ts';
import { COUNTED_WINS_PER_PAIR } from '../../war/tables/settlement.ts';
import type { Link } from '../words.ts';
import { gold, quoted } from './grammar.ts';

export const help = {
  policy: (url: string) => `[Politique de confidentialité](<${url}>)`,
  contact: (contact: string) => `Contact : ${contact}`,
  topics: {
    home: 'Accueil',
    dico: 'Dico',
    war: 'Bataille',
    character: 'Personnage',
    managing: 'Gestion',
    data: 'Mes données',
  },
  pages: {
    home: (link: Link) => `### 🎒 Besace
📖 **Ton dico** : note tes mots avec ${link('dico ajouter')}, retrouve-les avec ${link('dico chercher')}, apprends-les avec ${link('dico reviser')}.

🃏 **Les cartes** : ${link('bataille')} contre un membre ou contre moi, en classique ou en duel.

💰 **Ton personnage** : gagne de l'or en jouant et avec ${link('quotidien')}, équipe-toi dans ${link('shop')}, ouvre ton ${link('sac')}.

Choisis un sujet pour tout savoir.`,
    dico: (link: Link) => `### 📖 Ton dico
Il est privé et te suit partout. Chaque clé occupe une case numérotée.

**Écrire**
${link('dico ajouter')} : une clé et sa valeur
${link('dico supprimer')} : libère sa case
${link('dico vider')} : retire tout
Sur un message, Applications puis ${quoted('Ajouter au dico')} le garde. ${quoted('Annuler')} rattrape une erreur pendant 24 heures.

**Lire**
${link('dico voir')} : une valeur, pour toi ou en public
${link('dico chercher')} : dans les clés et les valeurs
${link('dico liste')} : toutes les entrées
${link('dico contient')} : oui ou non
${link('dico hachage')} : la case d'une clé

**Apprendre**
${link('dico reviser')} : des cartes qui reviennent au bon moment

**Ranger**
${link('dico ouvrir')} : change de dico, ou en crée un
${link('dico etat')} : sa taille, et tes autres dicos
${link('dico capacite')} : son nombre de cases
${link('dico importer')} : depuis un tableur, Quizlet ou Anki
${link('dico exporter')} : pour tout emporter`,
    war: (link: Link) => `### 🃏 La bataille
${link('bataille')} ouvre une table. Choisis un \`adversaire\` (un membre, ou moi), ou laisse la place libre.

**Classique** : chacun retourne une carte, et la plus forte prend les deux. Égalité : ${quoted('Bataille !')}, une carte cachée puis une autre visible. Qui n'a plus de cartes perd. ${quoted('Jouer')} accepte un pli, ${quoted('×10')} dix, ${quoted("Jusqu'au bout")} tous.

**Duel** : tu choisis tes cartes, et ton équipement compte. Le bouton ${quoted('Règles')} explique tout.

**Simulation** : je joue contre moi-même.

L'As est la plus forte carte, puis la Dame, le Roi et le Valet ; \`ordre\` met le Roi devant la Dame. \`paquet\` : 52 ou 32 cartes. \`mise\` : entre membres, qui gagne prend les deux.`,
    character: (link: Link) => `### 💰 Ton personnage
Tu en as un par serveur. L'or n'a aucune valeur réelle.

${link('shop')} : achète des items pour le duel
${link('sac')} : vends à moitié prix, renomme-toi, entraîne-toi
${link('quotidien')} : ton or du jour
${link('donner')} : offre de l'or ou un item
${link('classement')} : par victoires ou par or

Ton sac a ${BAG_SLOTS} emplacements, et pèse au plus ta force, en kg. L'entraînement la monte jusqu'à ${FORCE_LIMIT}.

Une partie jouée jusqu'au bout rapporte ${gold(REWARDS.win)} si tu gagnes, sinon ${gold(REWARDS.loss)} : jusqu'à ${gold(DAILY_REWARD_LIMIT)} par jour, dont ${DAILY_BOT_REWARD_LIMIT} contre moi. Au classement, seules comptent les victoires entre membres, ${COUNTED_WINS_PER_PAIR} par paire et par jour.`,
    managing: (link: Link) => `### ⚙️ Gérer le serveur
Avec la permission ${quoted('Gérer le serveur')} :

**La boutique**
${link('gestion catalogue')} : l'exporte, ou la remplace par un fichier de lignes \`Nom;Prix;Poids;Effet\`
${link('gestion objet')} : ajoute ou modifie un item
${link('gestion retirer')} : retire un item
${link('gestion reinitialiser')} : revient au catalogue par défaut

**Les membres**
${link('gestion or')} : donne ou retire de l'or
${link('gestion journal')} : tous les mouvements d'une bourse
${link('gestion effacer')} : remet un personnage à zéro
${link('gestion reglages')} : bourse de départ, or du jour, mises et dons`,
    data: (link: Link) => `### 🔒 Tes données
Je garde tes dicos, tes personnages et tes parties récentes. Je ne lis pas les messages des salons.

${link('donnees exporter')} : tout ce que je sais de toi
${link('donnees supprimer')} : efface tout, partout

Les données d'un serveur disparaissent ${SERVER_RETENTION_DAYS} jours après mon départ.`,
  },
};
