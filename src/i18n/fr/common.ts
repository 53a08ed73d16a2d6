import { CONFIRMATION_MINUTES } from '../../limits/bot.ts';
import type { Link } from '../../text/grammar.ts';
import { gold, list, number } from './grammar.ts';

const TELL_THE_HOST = 'Préviens la personne qui héberge le bot.';

export const common = {
  number,
  gold,
  list,
  confirm: 'Confirmer',
  keep: 'Non, garder',
  kept: "D'accord, rien n'a changé.",
  changedSinceAsked: "⚠️ Les choses ont changé depuis ma question : je n'ai rien fait. Relis-la avant de confirmer.",
  askedLongAgo: `⌛ Une confirmation ne vaut que ${CONFIRMATION_MINUTES} minutes : je n'ai rien fait. Relis ma question avant de confirmer.`,
  unknownCommand: 'Je ne connais pas cette commande. Recharge Discord pour mettre la liste à jour.',
  unknownButton: 'Je ne reconnais pas ce bouton. Relance la commande pour en avoir un neuf.',
  serversOnly: "Cette commande ne s'utilise que sur un serveur.",
  tooFast: (limit: number, when: string) =>
    `Doucement ! La limite est de ${number(limit)} actions par minute. Réessaie ${when}.`,
  tooLate: "Ta demande m'est arrivée trop tard : je n'ai rien fait. Réessaie.",
  cannotAttach:
    "Je n'ai pas le droit de joindre des fichiers dans ce salon. Essaie ailleurs, ou demande qu'on me donne la permission « Joindre des fichiers ».",
  moreFiles: 'Suite des fichiers',
  filesFollow: "D'autres fichiers suivent.",
  tooManyFiles:
    "**Il manque des fichiers** : Discord ne m'en laisse pas envoyer plus ici. Relance la commande sur un serveur dont je suis membre.",
  storageFault: {
    locked: "Ma base de données est occupée : rien n'a été enregistré. Réessaie dans un instant.",
    full: `Mon disque est plein : rien n'a été enregistré. ${TELL_THE_HOST}`,
    readOnly: `Ma base de données est en lecture seule : rien n'a été enregistré. ${TELL_THE_HOST}`,
    damaged: `Ma base de données est abîmée : je ne peux pas te répondre. ${TELL_THE_HOST}`,
    unreachable: "Ma base de données ne répond pas : rien n'a été enregistré. Réessaie dans un instant.",
  },
  pending: (link: Link) =>
    `Ma base de données tarde à confirmer : le résultat est en attente, et ton action peut encore aboutir. Dans un instant, regarde ${link('sac')} pour ton or et tes items, ou ${link('dico etat')} pour tes mots.`,
  bug: "Oups, quelque chose s'est mal passé de mon côté. Si ça se reproduit, donne cette référence à la personne qui héberge le bot.",
  reference: (reference: string) => `-# Référence : ${reference}`,
};
