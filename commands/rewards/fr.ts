// The French sentences about roles and vouchers on sale. Their type is the one that en.ts must match.

import { count, number, quoted } from '../../src/core/i18n/fr.ts';
import type { Link } from '../../src/core/i18n/language.ts';
import {
  REWARD_LIMIT,
  ROLE_DAYS_AHEAD_LIMIT,
  ROLE_DAYS_LIMIT,
  STOCK_LIMIT,
  VOUCHER_LIMIT,
} from '../../src/rewards/rules.ts';
import { gold, type OutcomeLines } from '../character/fr.ts';

const NOT_CHARGED = "Tu n'as rien payé.";

export const rewards = {
  label: 'récompense',
  voucher: 'un bon',
  role: (role: string, days: number | null) => `rôle ${role}${days === null ? '' : ` pour ${count(days, 'jour')}`}`,
  stock: (left: number) => (left === 0 ? '**épuisé**' : `${number(left)} en stock`),
  outcomes: {
    voucher: (link: Link, name: string): OutcomeLines => [
      '✅ **Bon acheté** :',
      name,
      `Il attend dans ton ${link('sac')}.`,
    ],
    role: (_link: Link, name: string): OutcomeLines => [
      '✅ **Récompense achetée** :',
      name,
      'Ton rôle arrive dans un instant.',
    ],
    extension: (link: Link, name: string): OutcomeLines => [
      '✅ **Rôle prolongé** :',
      name,
      `Sa durée est dans ton ${link('sac')}.`,
    ],
    soldOut: (): OutcomeLines => ['❌ **Stock épuisé**', "Il n'en reste plus.", NOT_CHARGED],
    hasRole: (): OutcomeLines => ['❌ **Tu as déjà ce rôle**', "Inutile de l'acheter.", NOT_CHARGED],
    reclaimable: (link: Link): OutcomeLines => [
      '❌ **Tu as déjà acheté ce rôle**',
      NOT_CHARGED,
      `Reprends-le dans ${link('sac')}.`,
    ],
    removed: (): OutcomeLines => ["❌ **Ce rôle t'a été retiré**", NOT_CHARGED, 'Seul un modérateur peut le rendre.'],
    tooManyDays: (): OutcomeLines => [
      '❌ **Tu as déjà ce rôle**',
      `pour plus de ${count(ROLE_DAYS_AHEAD_LIMIT, 'jour')}.`,
      NOT_CHARGED,
    ],
    beingGiven: (): OutcomeLines => ['❌ **Ce rôle est déjà en route**', "Attends de l'avoir reçu.", NOT_CHARGED],
    beingTakenBack: (): OutcomeLines => [
      '❌ **Ton rôle vient de finir**',
      'Je suis en train de le retirer.',
      'Tu pourras le racheter ensuite.',
    ],
    tooManyVouchers: (): OutcomeLines => [
      '❌ **Trop de bons en attente**',
      `Tu en as déjà ${VOUCHER_LIMIT}.`,
      "Utilises-en un d'abord.",
    ],
    unavailable: (): OutcomeLines => ['❌ **Rôle indisponible**', NOT_CHARGED, 'Préviens un gestionnaire.'],
  },

  held: {
    title: '**Récompenses**',
    voucher: (name: string) => `${name} · bon`,
    onItsWay: (name: string) => `${name} · rôle en route`,
    kept: (name: string) => `${name} · rôle`,
    timed: (name: string, when: string) => `${name} · fin ${when}`,
    removed: (name: string) => `${name} · rôle retiré`,
    refunded: (name: string, price: number) => `${name} · remboursement de ${gold(price)}`,
    others: (lines: number) => `et ${count(lines, 'autre')}`,
    howToUse: 'Pour utiliser un bon, demande à un gestionnaire.',
    askForRemoved: 'Seul un modérateur peut te rendre un rôle retiré.',
    missing: 'Tu as perdu un rôle en quittant le serveur. Le reprendre est gratuit.',
    reclaim: 'Reprendre',
    reclaimed: (names: string) => `✅ Dans un instant, tu retrouves ${names}.`,
    unavailable: (names: string) => `Je ne peux pas te rendre ${names} pour le moment. Préviens un gestionnaire.`,
    staysRemoved: (names: string) => `On t'a retiré ${names} : seul un modérateur peut revenir là-dessus.`,
    nothingMissing: 'Il ne te manque aucun rôle.',
  },

  losses: {
    vouchers: 'Tu perds ces bons',
    roles: 'Tu perds ces rôles',
    notGiven: (name: string) => `${name} · en route`,
  },

  failure: {
    title: (name: string) => `**Je n'ai pas pu te donner le rôle** de ${name}.`,
    causes: {
      hasRole: "Tu l'as reçu autrement entre-temps.",
      memberGone: 'Tu avais quitté le serveur.',
      roleGone: 'Ce rôle a été supprimé. Préviens un gestionnaire.',
      other:
        "Les réglages du serveur m'en empêchent. Préviens un gestionnaire : il en verra la cause dans la boutique.",
    },
    refunded: (price: number) => `💰 Achat remboursé : **+${gold(price)}**.`,
    stillYours: 'La récompense reste à toi : tu pourras réessayer.',
  },

  audit: { given: (name: string) => `Récompense achetée : ${name}`, ended: 'Fin de la récompense' },
  help: (link: Link) => `**Les récompenses**
${link('gestion recompense')} : rôle ou bon
${link('gestion bons')} : les bons achetés`,
};

export const rewardManaging = {
  added: '✅ Récompense ajoutée à la boutique.',
  changed: '✅ Récompense modifiée. Celles qui sont déjà achetées ne changent pas.',
  removed: "🗑️ Récompense retirée de la boutique. Ceux qui l'ont achetée la gardent.",
  voucherHint: (link: Link) => `Les bons achetés t'attendront dans ${link('gestion bons')}.`,
  shopOff: (link: Link) => `⚠️ La boutique est désactivée : rouvre-la dans ${link('gestion reglages')}.`,
  nameOfReward: (link: Link) =>
    `Une récompense porte déjà ce nom. Choisis-en un autre, ou modifie-la avec ${link('gestion recompense')}.`,
  catalogueClash: (link: Link) =>
    `**Catalogue refusé** : rien n'a changé. Un item ne peut porter le nom d'une récompense dans aucune langue. Renomme l'item dans un fichier, ou retire la récompense avec ${link('gestion retirer')}.`,
  clash: (item: string, reward: string) => `- ${item} : même nom que la récompense ${reward}`,
  refused: (cause: string) => `Récompense refusée : ${cause}.`,
  refusals: {
    tooMany: (link: Link) =>
      `La boutique a déjà ${REWARD_LIMIT} récompenses. Retires-en une avec ${link('gestion retirer')}.`,
    nameOfItem: (link: Link) =>
      `Un item de la boutique porte déjà ce nom. Choisis-en un autre, ou retire l'item avec ${link('gestion retirer')}.`,
    otherEmoji: (_link: Link) =>
      "Une récompense porte déjà ce nom, avec un autre emoji : je n'ai rien changé. Choisis un autre nom, ou écris-le sans emoji pour la modifier.",
    daysWithoutRole: (link: Link) =>
      `Seul un rôle a une durée. Ajoute un ${link.option('gestion recompense role')}, ou enlève ${link.option('gestion recompense jours')} pour faire un bon.`,
    outOfBounds: (_link: Link) =>
      `Un rôle dure ${ROLE_DAYS_LIMIT} jours au plus, et le stock va jusqu'à ${number(STOCK_LIMIT)}.`,
    changedMeanwhile: (_link: Link) => "Quelqu'un vient de modifier cette récompense : je n'ai rien changé. Réessaie.",
  },

  roleRefused: "**Rôle refusé** : rien n'a changé.",
  needsManageRoles: `Pour vendre un rôle, il te faut la permission ${quoted('Gérer les rôles')}.`,
  aboveManager: "Ce rôle n'est pas en dessous du tien. Demande à quelqu'un de plus haut placé.",
  discordAway: 'Discord ne me donne pas les rôles ou les salons du serveur. Réessaie dans un instant.',
  unchecked: (channels: number) =>
    `⚠️ **Je n'ai pas pu vérifier ${count(channels, 'salon')}**, faute d'y avoir accès. Si ce rôle y permet de modérer ou de gérer, ses acheteurs le pourront aussi.`,
  sellAnyway: 'Le mettre en vente quand même ?',
  failing: (name: string) => `⚠️ **${name} est en panne.**`,
  failingBriefly: (link: Link) => `⚠️ En panne : ${link('gestion bons')} dit pourquoi.`,
  obstacles: {
    roleGone: () => "Ce rôle n'existe plus. Choisis-en un autre, ou retire la récompense.",
    everyone: () => 'Tout le monde a déjà le rôle @\u200beveryone. Choisis-en un autre.',
    managed: () =>
      'Ce rôle est géré par un bot, une intégration ou les boosts : personne ne peut le donner. Choisis-en un autre.',
    powerful: () =>
      'Ce rôle permet de modérer ou de gérer le serveur. Retire-lui ces permissions, ou choisis-en un autre.',
    powerfulInChannel: () =>
      'Ce rôle permet de modérer ou de gérer un salon. Retire-lui ces permissions dans ce salon, ou choisis-en un autre.',
    noPermission: (invitation: string) =>
      `Il me manque la permission ${quoted('Gérer les rôles')}. [Ce lien me la donne](<${invitation}>).`,
    aboveBot: () =>
      "Ce rôle n'est pas en dessous du mien. Dans les paramètres du serveur, glisse mon rôle au-dessus de lui.",
    twoFactor: () =>
      "Ce serveur exige la double authentification pour modérer. La personne qui héberge le bot doit l'activer sur son compte.",
    refused: () => 'Discord refuse de donner ce rôle. Choisis-en un autre.',
    cannotTakeBack: (invitation: string) =>
      `Je n'arrive pas à retirer ce rôle à son terme, et je réessaie chaque heure. Il me faut un rôle au-dessus de lui, et [la permission ${quoted('Gérer les rôles')}](<${invitation}>).`,
  },
  /** A role that has any of these is not sold. */
  powers: {
    Administrator: 'Administrateur',
    ManageGuild: 'Gérer le serveur',
    ManageRoles: 'Gérer les rôles',
    ManageChannels: 'Gérer les salons',
    ManageMessages: 'Gérer les messages',
    ManageThreads: 'Gérer les fils',
    ManageNicknames: 'Gérer les pseudos',
    ManageWebhooks: 'Gérer les webhooks',
    ManageGuildExpressions: 'Gérer les expressions',
    ManageEvents: 'Gérer les événements',
    KickMembers: 'Expulser des membres',
    BanMembers: 'Bannir des membres',
    ModerateMembers: 'Exclure temporairement des membres',
    MuteMembers: 'Rendre des membres muets',
    DeafenMembers: 'Mettre des membres en sourdine',
    MoveMembers: 'Déplacer des membres',
    PinMessages: 'Épingler des messages',
    MentionEveryone: 'Mentionner tout le monde',
    ViewAuditLog: 'Voir les logs du serveur',
    ViewGuildInsights: 'Voir les analyses du serveur',
    ViewCreatorMonetizationAnalytics: 'Voir les analyses des abonnements',
  },

  vouchers: {
    title: '### 🎟️ Bons',
    waiting: (total: number) => `${count(total, 'bon')} en attente, du plus ancien au plus récent.`,
    none: 'Aucun bon en attente.',
    howToSell: (link: Link) => `Pour en vendre, crée une récompense sans rôle avec ${link('gestion recompense')}.`,
    use: 'Utilisé',
    refund: 'Rembourser',
    refresh: 'Actualiser',
    next: 'Suivants',
    used: (name: string) => `✅ Bon utilisé : ${name}.`,
    refunded: (name: string, price: number) => `✅ Bon remboursé, pour ${gold(price)} : ${name}.`,
    alreadySettled: "Ce bon a déjà été utilisé ou remboursé : je n'ai rien fait de plus.",
  },
};
