import { BAG_SLOTS, CHARACTER_NAME_LIMIT, FORCE_LIMIT } from '../../limits/character.ts';
import type { Link } from '../../text/grammar.ts';
import { count, gold, kilos, number } from './grammar.ts';

type Lines = readonly [title: string, detail: string, hint: string];

export const character = {
  purse: (amount: number) => `💰 Bourse : ${gold(amount)}`,
  load: (grams: number, force: number) => `⚖️ Poids du sac : ${kilos(grams)} / ${force} kg`,
  tooPoor: (link: Link, missing: number) =>
    `**Pas assez de pièces d'or** : il te manque ${gold(missing)}. Gagnes-en avec ${link('quotidien')}. Une ${link('bataille')} en rapporte aussi.`,
  noBots: "Les bots n'ont pas de personnage. Choisis un membre.",

  shop: {
    greeting: (name: string) => `### 🏪 Bonjour ${name} !`,
    bare: "Il n'y a rien en rayon pour le moment.",
    buy: (price: number) => `Acheter · ${gold(price)}`,
    bag: (items: string) => `🎒 Sac à dos : ${items}`,
    noItem: 'Aucun item',
    leave: 'Quitter',
    farewell: (name: string) => `À bientôt, ${name} !`,
    wholeShop: 'Toute la boutique',
    /** Three lines each, none of which may wrap on a phone. */
    outcomes: {
      none: (link: Link): Lines => [
        '🛒 **Que veux-tu acheter ?**',
        'Ton sac te sert en duel.',
        `Revente à moitié prix dans ${link('sac')}.`,
      ],
      bought: (item: string, price: number): Lines => [
        '✅ **Item ajouté au sac** :',
        item,
        `Tu as payé ${gold(price)}.`,
      ],
      ambiguous: (items: number): Lines => [
        `🔎 **${count(items, 'item')} correspondent**`,
        "Je n'ai rien acheté.",
        'Choisis ci-dessus, ou précise le nom.',
      ],
      invalidItem: (): Lines => ['❌ **Item invalide**', 'Aucun item ne porte ce nom.', 'Choisis-en un dans la liste.'],
      withdrawn: (): Lines => ['❌ **Item invalide**', 'Il a changé, ou a été retiré.', 'Voici la boutique à jour.'],
      bagChanged: (): Lines => [
        '❌ **Ton sac a changé**',
        "Je n'ai rien acheté cette fois.",
        'Il est en haut : vérifie, puis réessaie.',
      ],
      outOfList: (items: number): Lines => [
        '❌ **Choix hors liste**',
        `La boutique compte ${count(items, 'item')}.`,
        'Choisis-en un dans la liste.',
      ],
      tooPoor: (missing: number, commands: readonly string[]): Lines => [
        "❌ **Pas assez de pièces d'or** :",
        `il te manque ${gold(missing)}.`,
        commands.length > 0 ? `Essaie ${commands.join(' ou ')}.` : 'Demande à un gestionnaire.',
      ],
      bagFull: (link: Link): Lines => [
        '❌ **Sac plein** :',
        `tes ${BAG_SLOTS} emplacements sont pris.`,
        `Vends un item dans ${link('sac')}.`,
      ],
      tooHeavy: (link: Link, grams: number): Lines => [
        '❌ **Item trop lourd** :',
        `${kilos(grams)} kg de trop.`,
        `Vends ou entraîne-toi dans ${link('sac')}.`,
      ],
    },
  },

  bag: {
    force: (force: number) => `💪 Force : ${force}`,
    record: (wins: number, losses: number, draws: number) =>
      `🏆 ${count(wins, 'victoire')} · ${count(losses, 'défaite')} · ${count(draws, 'nul')}`,
    freeSlot: 'vide',
    sell: (price: number) => `Vendre · ${gold(price)}`,
    train: (price?: number) => (price === undefined ? 'Force maximale' : `S'entraîner · ${gold(price)}`),
    confirmSale: (item: string, price: number, paid: number) =>
      `**Vendre ${item} pour ${gold(price)} ?** Cet item a coûté ${gold(paid)}.`,
    alreadySold: "Cet item n'est plus dans ton sac : je n'ai rien vendu de plus.",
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
    switchedOff: () => "L'or du jour est désactivé sur ce serveur.",
    streak: (days: number, tomorrow: number) =>
      `🔥 Série : **${count(days, 'jour')}**. Reviens demain pour ${gold(tomorrow)}.`,
    next: (when: string) => `Prochain versement ${when}.`,
  },

  gift: {
    given: (giver: string, what: string, receiver: string) => `🎁 ${giver} donne ${what} à ${receiver}.`,
    bagFull: (name: string) => `**Sac plein** : ${name} n'a plus d'emplacement libre. Demande-lui d'en libérer un.`,
    tooHeavy: (name: string, grams: number) =>
      `**Item trop lourd** : ${name} porterait ${kilos(grams)} kg de trop. Demande-lui d'alléger son sac.`,
    emptyGift: (link: Link) =>
      `Dis-moi quoi donner : de l'${link.option('donner or')}, un ${link.option('donner objet')}, ou les deux.`,
    refusals: {
      badAmount: 'Le montant doit être un entier, au moins 1.',
      toOneself: 'Tu ne peux pas te faire un cadeau à toi-même. Choisis un autre membre.',
      toBot: "Les bots n'acceptent pas de cadeau. Choisis un membre.",
      giftsOff: 'Les dons sont désactivés sur ce serveur.',
      notInBag: "Cet item n'est pas dans ton sac. Choisis-en un parmi les suggestions.",
    },
  },

  ranking: {
    titles: {
      wins: '### 🏆 Classement par victoires',
      purse: '### 💰 Classement par or',
      rating: '### 📈 Classement par cote',
    },
    switchTo: { wins: 'Par victoires', purse: 'Par or', rating: 'Par cote' },
    scores: {
      wins: (wins: number) => count(wins, 'victoire'),
      purse: gold,
      rating: (rating: number) => `${rating} points`,
    },
    own: (rank: number, total: number, score: string) =>
      `Ton rang : **${number(rank)}** sur ${number(total)}, avec ${score}.`,
    unranked: (link: Link) => `Tu n'y figures pas encore. Commence par ${link('quotidien')}.`,
  },
};
