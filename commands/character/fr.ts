// The French sentences of the shop, the bag, gold and the ranking. Their type is the one that en.ts must match.

import {
  CAPTION_LIMIT,
  CATALOGUE_LIMIT,
  GRAMS_LIMIT,
  ITEM_NAME_LIMIT,
  PRICE_LIMIT,
  type ItemDraft,
} from '../../src/character/items.ts';
import { BAG_SLOTS, CHARACTER_NAME_LIMIT, FORCE_LIMIT, RATED_DUELS_PER_PAIR } from '../../src/character/rules.ts';
import { count, kilos, number, kilosWithDecimal, quoted } from '../../src/core/i18n/fr.ts';
import { lines, type Link } from '../../src/core/i18n/language.ts';
import { GOLD_LIMIT, type Settings } from '../../src/settings/settings.ts';
import { GLOOM_PENALTY } from '../../src/war/duel.ts';
import { HEALTH_PER_FORCE } from '../../src/war/gear.ts';
import type { Abilities } from '../settings/abilities.ts';
import { files } from '../dictionary/fr.ts';

export const gold = (amount: number): string => `${count(amount, 'pièce')} d'or`;
/** Only for a message that shows the purse, whose line says what « po » means. */
const shortGold = (amount: number): string => `${number(amount)} po`;

/** The built-in items are stored in French. Another language gives their wording here, by id. */
const builtIn: Readonly<Record<string, Pick<ItemDraft, 'name' | 'caption'>>> = {};

export const items = {
  builtIn,
  weight: (grams: number) => `${kilosWithDecimal(grams)} kg`,
  noEffect: 'sans effet',
  /** Each effect as it is written in a catalogue file. */
  effects: {
    attack: (amount: number) => `Attaque +${amount}`,
    armour: (amount: number) => `Dégâts -${amount}`,
    dodge: (amount: number) => `Esquive ${amount}%`,
    initiative: () => 'Initiative',
    light: () => 'Annule pénalité de pénombre',
    mana: (amount: number) => `Mana x ${amount}`,
    healing: (amount: number) => `Points de vie +${amount}`,
  },
  /** Where a fighter's total reads differently from an item's effect. */
  totals: {
    light: () => 'Sans pénombre',
    healing: (amount: number) => `Soin +${amount}`,
  },
  capped: (caption: string, counted: string) => `${caption} (en duel, ${counted} au plus)`,
  /** What buying an item would change. `change` is such as « 4–14 → 7–17 ». */
  changes: {
    attack: (change: string) => `tes coups : ${change}`,
    armour: (change: string) => `coups subis : ${change}`,
    dodge: (change: string) => `coups évités : ${change}\u00a0%`,
    initiative: () => 'tu gagnerais les égalités',
    light: () => `fini le −${GLOOM_PENALTY} aux cartes`,
    mana: (change: string) => `ton mana : ${change}`,
    healing: (change: string) => `ton soin : ${change}`,
  },
  noBetter: 'tu as aussi bien',
  spare: 'un soin de rechange',
  lighter: 'aussi bien, en plus léger',
  weakerButLighter: 'moins bien, mais plus léger',
  needs: (force: number) => `il faut ${force} de force`,
};

/** The shop's message about a purchase. Three lines, each short enough for a phone. */
export type OutcomeLines = readonly [title: string, detail: string, hint: string];

export const character = {
  gold,
  shortGold,
  purse: (amount: number) => `💰 Bourse : ${shortGold(amount)} (pièces d'or)`,
  load: (grams: number, force: number) => `⚖️ Poids du sac : ${kilos(grams)} / ${force} kg`,
  /** Suggests the daily gold only if the server has it. */
  tooPoor: (link: Link, missing: number, on: Settings) =>
    `**Pas assez de pièces d'or** : il t'en manque ${number(missing)}.` +
    (on.dailyGold > 0 ? ` Tu en gagnes chaque jour avec ${link('quotidien')}.` : ''),
  noBots: "Les bots n'ont pas de personnage. Choisis un membre.",

  shop: {
    greeting: (name: string) => `### 🏪 Bonjour ${name} !`,
    intro: "Des items pour tes duels, en pièces d'or (po).",
    bare: "Il n'y a rien en rayon pour le moment.",
    buy: 'Acheter…',
    page: (page: number) => `Page ${page}`,
    bag: (items: string) => `🎒 Sac : ${items}`,
    noItem: 'Aucun item',
    leave: 'Quitter',
    farewell: (name: string) => `À bientôt, ${name} !`,
    wholeShop: 'Toute la boutique',
    outcomes: {
      bought: (item: string, price: number): OutcomeLines => [
        '✅ **Item ajouté au sac** :',
        item,
        `Tu as payé ${shortGold(price)}.`,
      ],
      ambiguous: (items: number): OutcomeLines => [
        `🔎 **${count(items, 'item')} correspondent**`,
        "Je n'ai rien acheté.",
        'Choisis dans le menu, ou précise le nom.',
      ],
      invalidItem: (): OutcomeLines => [
        '❌ **Item invalide**',
        'Aucun item ne porte ce nom.',
        'Choisis-en un dans la liste.',
      ],
      withdrawn: (): OutcomeLines => [
        '❌ **Item invalide**',
        'Il a changé, ou a été retiré.',
        'Voici la boutique à jour.',
      ],
      bagChanged: (): OutcomeLines => [
        '❌ **Ton sac a changé**',
        "Je n'ai rien acheté cette fois.",
        'Il est en haut : vérifie, puis réessaie.',
      ],
      outOfList: (items: number): OutcomeLines => [
        '❌ **Choix hors liste**',
        `La boutique compte ${count(items, 'item')}.`,
        'Choisis-en un dans la liste.',
      ],
      tooPoor: (missing: number, commands: readonly string[]): OutcomeLines => [
        "❌ **Pas assez de pièces d'or** :",
        `il te manque ${shortGold(missing)}.`,
        commands.length > 0 ? `Essaie ${commands.join(' ou ')}.` : 'Demande à un gestionnaire.',
      ],
      bagFull: (link: Link): OutcomeLines => [
        '❌ **Sac plein** :',
        `tes ${BAG_SLOTS} emplacements sont pris.`,
        `Vends un item dans ${link('sac')}.`,
      ],
      tooHeavy: (link: Link, grams: number): OutcomeLines => [
        '❌ **Item trop lourd** :',
        `${kilos(grams)} kg de trop.`,
        `Vends un item ou entraîne-toi : ${link('sac')}.`,
      ],
    },
  },

  bag: {
    force: (force: number) => `💪 Force : ${force}`,
    record: (wins: number, losses: number, draws: number) =>
      `🏆 ${count(wins, 'victoire')} · ${count(losses, 'défaite')} · ${count(draws, 'nul')}`,
    freeSlot: 'vide',
    sell: (price: number) => (price > 0 ? `Vendre · ${shortGold(price)}` : 'Jeter'),
    train: (price?: number) => (price === undefined ? 'Force maximale' : `S'entraîner · ${shortGold(price)}`),
    confirmSale: (item: string, price: number, paid: number) =>
      `**Vendre ${item} pour ${gold(price)} ?** Cet item en a coûté ${number(paid)}.`,
    alreadySold: "Cet item n'est plus dans ton sac : je n'ai rien vendu de plus.",
    inADuel: (totals: string) => `⚔️ En duel : ${totals}`,
    trophies: {
      gold: '🥇 Première place au donjon',
      silver: '🥈 Deuxième place au donjon',
      bronze: '🥉 Troisième place au donjon',
      tournament: '🏅 Tournoi remporté',
    },
    trophy: (name: string, times: number) => (times > 1 ? `${name} ×${times}` : name),
    trainingHint: `Un entraînement : +1 kg à porter, +${HEALTH_PER_FORCE} point de vie.`,
    rename: 'Renommer',
    renameTitle: 'Renommer ton personnage',
    name: 'Nom',
    sold: (item: string, price: number) => `✅ Item ${price > 0 ? `vendu pour ${gold(price)}` : 'jeté'} : ${item}`,
    trained: (force: number, health: number) =>
      `✅ Tu peux maintenant porter ${force} kg, et tu as ${health} points de vie.`,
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
      `🔥 Série : **${count(days, 'jour')}**. Demain, tu en recevras ${number(tomorrow)}.`,
    next: (when: string) => `Reviens ${when}.`,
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
      notInBag:
        "Cet item n'est pas dans ton sac. Choisis-en un parmi les suggestions : un bon ou un rôle ne se donne pas.",
    },
  },

  ranking: {
    titles: {
      wins: '### 🏆 Classement par victoires',
      purse: '### 💰 Classement par or',
      rating: '### 📈 Classement par cote',
      dungeon: '### 🏰 Donjon de la semaine',
    },
    week: (end: string) =>
      `J'additionne ton meilleur étage de chaque jour. Les trois premiers reçoivent un trophée ${end}.`,
    switchTo: { wins: 'Par victoires', purse: 'Par or', rating: 'Par cote', dungeon: 'Au donjon' },
    scores: {
      wins: (wins: number) => count(wins, 'victoire'),
      purse: gold,
      rating: (rating: number) => `${rating} points`,
      dungeon: (floors: number) => count(floors, 'étage'),
    },
    own: (rank: number, total: number, score: string) =>
      `Ton rang : **${number(rank)}** sur ${number(total)}, avec ${score}.`,
    unranked: "Tu n'y figures pas encore.",
    hints: {
      wins: (link: Link) => `Gagne une ${link('bataille')} contre un membre.`,
      purse: (link: Link) => `Commence par ${link('quotidien')}.`,
      rating: (link: Link) => `Joue un duel contre un membre avec ${link('bataille')}.`,
      dungeon: (link: Link) => `Descends au donjon, dans ${link('aventure')}.`,
    },
  },

  help: (link: Link, can: Abilities) =>
    lines(
      "Tu as un personnage par serveur. Ses pièces d'or (po) n'ont aucune valeur réelle.",
      '',
      can.shop && `${link('shop')} : items${can.inServer ? ' et récompenses' : ''} à acheter`,
      `${link('sac')} : revends, entraîne-toi`,
      can.dailyGold > 0 && `${link('quotidien')} : ton or du jour`,
      can.gifts && `${link('donner')} : offre de l'or ou un item`,
      can.inServer && `${link('classement')} : les meilleurs du serveur`,
      '',
      `Ton sac tient ${BAG_SLOTS} items, et 1 kg par point de force. Entraîne-toi pour porter plus.`,
    ),
  managerHelp: (link: Link) => `**Les membres**
${link('gestion or')} : donne ou retire de l'or
${link('gestion journal')} : gains et dépenses
${link('gestion effacer')} : remise à zéro

**La boutique**
${link('gestion catalogue')} : en fichier
${link('gestion objet')} : ajoute ou modifie un item
${link('gestion retirer')} : retire de la vente
${link('gestion reinitialiser')} : items d'origine`,
};

export const managing = {
  columns: { name: 'Nom', price: 'Prix', weight: 'Poids', effect: 'Effet' },
  catalogueName: 'catalogue.csv',
  previousName: 'catalogue-precedent.csv',
  catalogue: (link: Link, items: number) =>
    `📦 Le catalogue compte ${count(items, 'item')}. Modifie ce fichier, puis renvoie-le avec ${link('gestion catalogue')}.`,
  replaced: (items: number) => `✅ Catalogue remplacé : ${count(items, 'item')}.`,
  restored: '✅ Le catalogue par défaut est de retour.',
  previous: "Voici l'ancien, si tu veux y revenir.",
  itemAdded: '✅ Item ajouté à la boutique.',
  itemChanged: '✅ Item modifié. Ceux qui sont déjà dans un sac ne changent pas.',
  itemRemoved: '🗑️ Item retiré de la boutique. Il reste dans les sacs qui le contiennent.',
  decorations: (items: string) => `Effet inconnu, qui ne fera rien en duel : ${items}.`,
  knownEffects: (effects: string) => `Effets reconnus : ${effects}.`,
  catalogueFull: (link: Link) =>
    `Le catalogue a déjà ${CATALOGUE_LIMIT} items. Retires-en un avec ${link('gestion retirer')}.`,
  noSuchItem: "Cet item n'est pas dans le catalogue. Choisis-en un parmi les suggestions.",
  choice: {
    title: (typed: string) => `🔎 **Je n'ai encore rien fait.** Voici ce qui correspond à ${typed} :`,
    others: (names: number) => `Et ${count(names, 'autre')} : relance la commande avec le nom entier.`,
    change: 'Modifier',
    remove: 'Retirer',
    create: (name: string) => `Créer ${quoted(name)}`,
    outdated: "La boutique a changé depuis ma question : je n'ai rien fait. Relance la commande.",
    expired: "Cette question a expiré : je n'ai rien fait. Relance la commande.",
  },
  newItemNeeds: (link: Link) =>
    `Pour créer un item, donne son ${link.option('gestion objet prix')} et son ${link.option('gestion objet poids')}.`,
  itemRefused: (cause: string) => `Item refusé : ${cause}.`,
  faulty: "**Catalogue refusé** : rien n'a changé. Chaque ligne s'écrit `Nom;Prix;Poids;Effet`. À corriger :",
  faults: {
    emptyName: 'il manque le nom',
    longName: `le nom dépasse ${ITEM_NAME_LIMIT} caractères`,
    badPrice: `il faut un prix entier, de 0 à ${number(PRICE_LIMIT)}`,
    badWeight: `il faut un poids de 0 à ${kilos(GRAMS_LIMIT)} kg, comme 6,5`,
    longEffect: `l'effet dépasse ${CAPTION_LIMIT} caractères`,
    totalRow: 'cette ligne ressemble à un total ; retire-la ou renomme-la',
    extraCells: 'trop de colonnes ; mets entre guillemets un texte qui contient le séparateur',
    decimalComma: files.decimalComma,
    cellError: files.cellError,
  },
  outOfBounds: (least: string, most: string) =>
    `l'effet doit être entre ${quoted(least)} et ${quoted(most)}, en nombres entiers`,
  duplicate: (line: number) => `même nom qu'à la ligne ${line}`,
  missingColumn: (column: string) => `il manque la colonne ${column}`,
  tooManyItems: (items: number) => `${count(items, 'item')}, pour ${CATALOGUE_LIMIT} au plus`,

  badAmount: `Le montant est un entier non nul, de ${gold(GOLD_LIMIT)} au plus. Négatif, il retire de l'or.`,
  granted: (member: string, amount: number) =>
    amount > 0 ? `✅ ${member} reçoit ${gold(amount)}.` : `✅ ${member} perd ${gold(-amount)}.`,
  cannotTake: (member: string, purse: number) => `${member} n'a que ${gold(purse)} : tu ne peux pas en retirer plus.`,

  journal: (member: string) => `### 📒 Journal\n${member}`,
  noCharacter: (link: Link, member: string) =>
    `${member} n'a pas encore de personnage sur ce serveur. Son premier ${link('sac')} lui en créera un.`,
  someone: 'Un membre',
  reasons: {
    start: 'bourse de départ',
    purchase: 'achat',
    returned: 'achat remboursé',
    voucherUsed: 'bon utilisé',
    sale: 'vente',
    training: 'entraînement',
    daily: 'or du jour',
    study: 'étude',
    gift: 'don',
    stake: 'mise',
    refund: 'mise rendue',
    winnings: 'mises gagnées',
    fee: 'entrée de tournoi',
    feeRefund: 'entrée rendue',
    prize: 'prix de tournoi',
    reward: 'partie jouée',
    adventure: 'aventure',
    dungeon: 'donjon',
    manager: 'gestion',
    reset: 'remise à zéro',
  },

  confirmReset: (member: string) =>
    `Remettre à zéro le personnage de ${member} ? Son nom, sa force, sa bourse, son sac, sa cote, ses trophées, ses victoires et son aventure repartent du début. Ses parties et tournois en cours sont perdus, avec leurs mises. Ses bons et ses rôles lui restent. C'est définitif.`,
  holdings: (purse: number, items: number) => `Il a ${gold(purse)} et ${count(items, 'item')}.`,
  reset: (member: string) => `✅ Le personnage de ${member} repart de zéro.`,
  confirmationGone: (link: Link) => `Cette confirmation a expiré. Relance ${link('gestion effacer')}.`,
};

const provisional = (rating: string, isProvisional: boolean): string =>
  isProvisional ? `${rating} (provisoire)` : rating;

export const rating = {
  provisional,
  own: (value: number, isProvisional: boolean) => `📈 Cote : ${provisional(String(value), isProvisional)}`,
  change: (name: string, value: number, change: string, isProvisional: boolean) =>
    `📈 ${name} · Cote : ${value} (${change}${isProvisional ? ', provisoire' : ''})`,
  pastLimit: `Les cotes ne bougent pas : seuls vos ${RATED_DUELS_PER_PAIR} premiers duels du jour comptent.`,
};
