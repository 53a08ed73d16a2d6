import { BAG_SLOTS, FORCE_LIMIT } from '../../character/bag.ts';
import { CHARACTER_NAME_LIMIT } from '../../character/character.ts';
import type { Link } from '../words.ts';
import { count, gold, kilos, number } from './grammar.ts';

export const character = {
  purse: (amount: number) => `💰 Bourse : ${gold(amount)}`,
  load: (grams: number, force: number) => `⚖️ Poids du sac : ${kilos(grams)} / ${force} kg`,
  tooPoor: (link: Link, missing: number) =>
    `**Pas assez de pièces d'or** : il te manque ${gold(missing)}. Gagnes-en avec ${link('quotidien')} ou ${link('bataille')}.`,
  noBots: "Les bots n'ont pas de personnage. Choisis un membre.",

  shop: {
    greeting: (name: string) => `### 🏪 Bonjour ${name} !`,
    pitch: 'Ce que tu portes dans ton sac te sert en duel.',
    bare: "Il n'y a rien en rayon pour le moment.",
    buy: (price: number) => `Acheter · ${gold(price)}`,
    bag: (items: string) => `🎒 Sac à dos : ${items}`,
    noItem: 'Aucun item',
    leave: 'Quitter',
    farewell: (name: string) => `À bientôt, ${name} !`,
    bought: (item: string) => `✅ **Item ajouté au sac** : ${item}`,
    invalidItem: '**Item invalide** : aucun item ne porte ce nom. Choisis-en un dans la liste.',
    withdrawn: "**Item invalide** : il vient de changer ou d'être retiré. Voici la boutique à jour.",
    outOfList: (items: number) =>
      `**Choix hors liste** : la boutique compte ${count(items, 'item')}. Choisis-en un dans la liste.`,
    bagFull: (link: Link) =>
      `**Sac plein** : tes ${BAG_SLOTS} emplacements sont pris. Vends un item dans ${link('sac')}.`,
    tooHeavy: (link: Link, grams: number) =>
      `**Item trop lourd** : ${kilos(grams)} kg de trop. Vends un item ou entraîne-toi dans ${link('sac')}.`,
  },

  bag: {
    force: (force: number) => `💪 Force : ${force}`,
    record: (wins: number, losses: number, draws: number) =>
      `🏆 ${count(wins, 'victoire')} · ${count(losses, 'défaite')} · ${count(draws, 'nul')}`,
    freeSlot: 'vide',
    sell: (price: number) => `Vendre · ${gold(price)}`,
    train: (price: number) => `S'entraîner · ${gold(price)}`,
    trainingHint: 'Chaque entraînement donne 1 de force, soit 1 kg de plus à porter.',
    rename: 'Renommer',
    renameTitle: 'Renommer ton personnage',
    name: 'Nom',
    sold: (item: string, price: number) => `✅ Item vendu pour ${gold(price)} : ${item}`,
    trained: (force: number) => `✅ Tu peux maintenant porter ${force} kg.`,
    renamed: '✅ Personnage renommé.',
    itemGone: "Cet item n'est plus dans ton sac. Le voici à jour.",
    outdated: 'Ta force a changé entre-temps. Voici ton sac à jour.',
    strongest: `Ta force est déjà au maximum : ${FORCE_LIMIT}.`,
    badName: `Le nom d'un personnage fait de 1 à ${CHARACTER_NAME_LIMIT} caractères.`,
    notYours: (link: Link) => `Ce sac n'est pas le tien. Ouvre le tien avec ${link('sac')}.`,
  },

  daily: {
    paid: (amount: number) => `☀️ Voici ton or du jour : **+${gold(amount)}** !`,
    alreadyPaid: () => 'Tu as déjà reçu ton or du jour.',
    erasedToday: () => "Tu as effacé tes données aujourd'hui : l'or du jour reprend demain.",
    switchedOff: () => "L'or du jour est désactivé sur ce serveur. Les parties en rapportent toujours.",
    next: (when: string) => `Prochain versement ${when}.`,
  },

  gift: {
    given: (giver: string, what: string, receiver: string) => `🎁 ${giver} donne ${what} à ${receiver}.`,
    bagFull: (name: string) => `**Sac plein** : ${name} n'a plus d'emplacement libre. Demande-lui d'en libérer un.`,
    tooHeavy: (name: string, grams: number) =>
      `**Item trop lourd** : ${name} porterait ${kilos(grams)} kg de trop. Demande-lui d'alléger son sac.`,
    refusals: {
      emptyGift: "Dis-moi quoi donner : de l'`or`, un `objet`, ou les deux.",
      badAmount: 'Le montant doit être un entier, au moins 1.',
      toOneself: 'Tu ne peux pas te faire un cadeau à toi-même. Choisis un autre membre.',
      toBot: "Les bots n'acceptent pas de cadeau. Choisis un membre.",
      giftsOff: 'Les dons sont désactivés sur ce serveur.',
      notInBag: "Cet item n'est pas dans ton sac. Choisis-en un parmi les suggestions.",
    },
  },

  ranking: {
    titles: { wins: '### 🏆 Classement par victoires', purse: '### 💰 Classement par or' },
    switchTo: { wins: 'Par victoires', purse: 'Par or' },
    scores: { wins: (wins: number) => count(wins, 'victoire'), purse: gold },
    own: (rank: number, total: number, score: string) =>
      `Ton rang : **${number(rank)}** sur ${number(total)}, avec ${score}.`,
    unranked: (link: Link) => `Tu n'y figures pas encore. Commence par ${link('quotidien')}.`,
  },
};
