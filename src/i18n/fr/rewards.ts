import { VOUCHER_LIMIT } from '../../limits/rewards.ts';
import type { Link } from '../../text/grammar.ts';
import { count, gold, number } from './grammar.ts';

type Lines = readonly [title: string, detail: string, hint: string];

const NOT_CHARGED = "Tu n'as rien payé.";

/** Three lines each, as for an item, none of which may wrap on a phone. */
const outcomes = {
  voucher: (link: Link, name: string): Lines => ['✅ **Bon acheté** :', name, `Il attend dans ton ${link('sac')}.`],
  role: (_link: Link, name: string): Lines => ['✅ **Récompense achetée** :', name, 'Ton rôle arrive dans un instant.'],
  extension: (link: Link, name: string): Lines => [
    '✅ **Rôle prolongé** :',
    name,
    `Sa durée est dans ton ${link('sac')}.`,
  ],
  soldOut: (): Lines => ['❌ **Stock épuisé**', "Il n'en reste plus.", NOT_CHARGED],
  hasRole: (): Lines => ['❌ **Tu as déjà ce rôle**', "Inutile de l'acheter.", NOT_CHARGED],
  alreadyBought: (link: Link): Lines => [
    '❌ **Tu as déjà ce rôle**',
    NOT_CHARGED,
    `Perdu ? Reprends-le dans ${link('sac')}.`,
  ],
  beingTakenBack: (): Lines => [
    '❌ **Ton rôle vient de finir**',
    'Je suis en train de le retirer.',
    'Tu pourras le racheter ensuite.',
  ],
  tooManyVouchers: (): Lines => [
    '❌ **Trop de bons en attente**',
    `Tu en as déjà ${VOUCHER_LIMIT}.`,
    "Utilises-en un d'abord.",
  ],
  unavailable: (): Lines => ['❌ **Rôle indisponible**', NOT_CHARGED, 'Préviens un gestionnaire.'],
};

export const rewards = {
  label: 'récompense',
  voucher: 'bon à utiliser',
  role: (role: string, days: number | null) => `rôle ${role}${days === null ? '' : ` pour ${count(days, 'jour')}`}`,
  stock: (left: number) => (left === 0 ? '**épuisé**' : `${number(left)} en stock`),
  outcomes,

  held: {
    title: '**Récompenses**',
    voucher: (name: string) => `${name} · bon`,
    onItsWay: (name: string) => `${name} · rôle en route`,
    kept: (name: string) => `${name} · rôle`,
    timed: (name: string, when: string) => `${name} · fin ${when}`,
    refunded: (name: string, price: number) => `${name} · remboursement de ${gold(price)}`,
    others: (lines: number) => `et ${count(lines, 'autre')}`,
    howToUse: 'Pour utiliser un bon, demande à un gestionnaire.',
    missing: 'Il te manque un rôle. Le reprendre est gratuit.',
    reclaim: 'Reprendre',
    reclaimed: (names: string) => `✅ Dans un instant, tu retrouves ${names}.`,
    unavailable: (names: string) => `Je ne peux pas te rendre ${names} pour le moment. Préviens un gestionnaire.`,
    nothingMissing: 'Il ne te manque aucun rôle.',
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
};
