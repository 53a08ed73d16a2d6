import { BAG_SLOTS, DAILY_BOT_REWARD_LIMIT, DAILY_REWARD_LIMIT, FORCE_LIMIT, REWARDS } from '../../limits/character.ts';
import { RIGHT_ANSWERS_PER_COIN } from '../../limits/learning.ts';
import { RATED_DUELS_PER_PAIR, STARTING_RATING } from '../../limits/rating.ts';
import { SERVER_RETENTION_DAYS } from '../../limits/servers.ts';
import { FEWEST_ENTRANTS, MOST_ENTRANTS } from '../../limits/tournaments.ts';
import { COUNTED_WINS_PER_PAIR } from '../../limits/war.ts';
import type { Link } from '../../text/grammar.ts';
import { gold, quoted } from './grammar.ts';

export const help = {
  policy: (url: string) => `[Politique de confidentialité](<${url}>)`,
  contact: (contact: string) => `Contact : ${contact}`,
  topics: {
    home: 'Accueil',
    dico: 'Dico',
    study: 'Réviser',
    war: 'Bataille',
    character: 'Personnage',
    managing: 'Gestion',
    data: 'Mes données',
  },
  pages: {
    home: (link: Link) => `### 🎒 Pour commencer
**Apprendre**
${link('listes')} : choisis une liste, et révise-la aussitôt
${link('dico ajouter')} : note tes propres mots

**Faire cours**
${link('dico importer')} puis ${link('dico publier')} : ton tableur devient la liste de la classe
${link('quiz')} : tout le salon joue

**Ton personnage**
${link('quotidien')} : prends ton or du jour, puis ouvre ton ${link('sac')}
${link('shop')} : achète des items et des récompenses
${link('aventure')} : ton premier duel de cartes
${link('bataille')} : défie un membre

**Gérer le serveur**
${link('gestion reglages')} : choisis ${quoted('Classe')} ou ${quoted('Communauté')}`,
    dico: (link: Link) => `### 📖 Ton dico
Il te suit partout, et reste privé tant que tu ne le publies pas. Chaque clé occupe une case numérotée.

**Écrire**
${link('dico ajouter')} : une clé et sa valeur
${link('dico supprimer')} : libère sa case
${link('dico vider')} : retire tout
Sur un message, Applications puis ${quoted(link.menu('Ajouter au dico'))} le garde. ${quoted('Annuler')} rattrape une erreur pendant 24 heures.

**Lire**
${link('dico voir')} : une valeur, pour toi ou en public
${link('dico chercher')} : dans les clés et les valeurs
${link('dico liste')} : toutes les entrées
${link('dico contient')} : oui ou non
${link('dico hachage')} : la case d'une clé
${link('dico cases')} : les deux tableaux, case par case

**Ranger**
${link('dico ouvrir')} : change de dico, ou en crée un
${link('dico etat')} : sa taille, et tes autres dicos
${link('dico capacite')} : son nombre de cases
${link('dico importer')} : depuis un tableur, Quizlet, ou Anki avec sa progression ; ${quoted('Mal lu ?')} corrige la lecture
${link('dico exporter')} : pour tout emporter ; ${link.option('dico exporter format', 'sauvegarde')} garde aussi ta progression`,
    study: (link: Link) => `### 🧠 Réviser
**Pour toi**
${link('dico reviser')} : avec des cartes, des choix ou par écrit ; chaque mot revient au bon moment
${link('dico progres')} : tes mots sus, ta série, tes mots difficiles
${link('dico reglages')} : ton rythme, ton fuseau horaire et un rappel en message privé

**À plusieurs**
${link('listes')} : suis une liste du serveur, ou une liste toute prête
${link('dico publier')} : propose ton dico ouvert ; tes corrections arrivent chez tout le monde
${link('dico suivi')} : où en sont ses abonnés
${link('quiz')} : tout le salon joue, puis chacun voit ses erreurs

Sur une liste du serveur, ${RIGHT_ANSWERS_PER_COIN} bonnes réponses par choix ou par écrit rapportent ${gold(1)}, sauf si tu la suis en privé.`,
    war: (link: Link) => `### 🃏 La bataille
${link('bataille')} ouvre une table. Choisis un ${link.option('bataille adversaire')} (un membre, ou moi), ou laisse la place libre.

**Classique** : chacun retourne une carte, et la plus forte prend les deux. Égalité : ${quoted('Bataille !')}, une carte cachée puis une autre visible. Qui n'a plus de cartes perd. ${quoted('Jouer')} accepte un pli, ${quoted('×10')} dix, ${quoted("Jusqu'au bout")} tous.

**Duel** : tu choisis tes cartes, et ton équipement compte. Le bouton ${quoted('Règles')} explique tout.

**Aventure** : avec ${link('aventure')}, bats douze adversaires en duel, l'un après l'autre. Chaque première victoire rapporte de l'or, et perdre ne coûte rien.

**Simulation** : je joue contre moi-même.

**Tournoi** : ${link('tournoi')} réunit de ${FEWEST_ENTRANTS} à ${MOST_ENTRANTS} membres, à élimination directe. À chaque tour, ton adversaire et toi appuyez sur ${quoted('Jouer mon match')}. Avec une ${link.option('tournoi entree')}, les deux finalistes se partagent la cagnotte.

L'As est la plus forte carte, puis la Dame, le Roi et le Valet ; ${link.option('bataille ordre')} met le Roi devant la Dame. ${link.option('bataille paquet')} : 52 ou 32 cartes. ${link.option('bataille mise')} : entre membres, qui gagne prend les deux.`,
    character: (link: Link) => `### 💰 Ton personnage
Tu en as un par serveur. L'or n'a aucune valeur réelle.

${link('shop')} : des items pour le duel, et les récompenses du serveur
${link('sac')} : vends à moitié prix, renomme-toi, entraîne-toi
${link('quotidien')} : ton or du jour, plus 1 par jour de série, jusqu'au double
${link('donner')} : offre de l'or ou un item
${link('classement')} : par victoires, par or ou par cote

Ton sac a ${BAG_SLOTS} emplacements, et pèse au plus ta force, en kg. L'entraînement la monte jusqu'à ${FORCE_LIMIT}.

Une ${link('bataille')} jouée jusqu'au bout rapporte ${gold(REWARDS.win)} si tu gagnes, sinon ${gold(REWARDS.loss)} : jusqu'à ${gold(DAILY_REWARD_LIMIT)} par jour, dont ${DAILY_BOT_REWARD_LIMIT} contre moi. Au classement, seules comptent les victoires entre membres, ${COUNTED_WINS_PER_PAIR} par paire et par jour.

Ta **cote** part de ${STARTING_RATING} et suit tes duels entre membres (${link.option('bataille mode', 'duel')}), ${RATED_DUELS_PER_PAIR} par paire et par jour. Quitter un duel après une manche, c'est le perdre.`,
    managing: (link: Link) => `### ⚙️ Gérer le serveur
Avec la permission ${quoted('Gérer le serveur')} :

**La boutique**
${link('gestion catalogue')} : l'exporte, ou la remplace par un fichier de lignes \`Nom;Prix;Poids;Effet\`
${link('gestion objet')} : ajoute ou modifie un item
${link('gestion recompense')} : vend un rôle, ou un bon
${link('gestion bons')} : les bons achetés, à utiliser ou à rembourser
${link('gestion retirer')} : retire un item ou une récompense
${link('gestion reinitialiser')} : revient au catalogue par défaut

**Les membres**
${link('gestion or')} : donne ou retire de l'or
${link('gestion journal')} : tous les mouvements d'une bourse
${link('gestion effacer')} : remet un personnage à zéro
${link('gestion reglages')} : l'or, ce qui est permis et dans quel salon ; ${quoted('Classe')} règle tout pour des élèves`,
    data: (link: Link) => `### 🔒 Tes données
Je garde tes dicos, tes révisions, tes personnages, tes parties et tes quiz récents. Je ne lis pas les messages des salons.

${link('donnees exporter')} : tout ce que je sais de toi
${link('donnees supprimer')} : efface tout, partout

Les données d'un serveur disparaissent ${SERVER_RETENTION_DAYS} jours après mon départ.`,
  },
};
