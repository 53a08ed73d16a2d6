// The core's sentences in French, and the helpers that every feature's French texts use. English must match its types.

import { grammarOf } from './language.ts';

const { list, ...grammar } = grammarOf('fr');
export const { number, plural, count, ago, day, dayWithYear, kilos, kilosWithDecimal } = grammar;

/** The spaces do not break, so a guillemet never starts or ends a line on a phone. */
export const quoted = (text: string): string => `«\u00a0${text}\u00a0»`;

const TELL_THE_HOST = 'Préviens la personne qui héberge le bot.';

export const common = {
  number,
  list,
  confirm: 'Confirmer',
  notInThread: (bot: string) =>
    `Je ne suis pas dans ce fil privé. Pour m'y ajouter, mentionne ${bot} dans un message ici, puis recommence. Il faut aussi que je puisse voir son salon.`,
  doNothing: 'Non, ne rien faire',
  kept: "D'accord, rien n'a changé.",
  changedSinceAsked: "⚠️ Les choses ont changé depuis ma question : je n'ai rien fait. Relis-la avant de confirmer.",
  askedLongAgo: (minutes: number) =>
    `⌛ Une confirmation ne vaut que ${minutes} minutes : je n'ai rien fait. Relis ma question avant de confirmer.`,
  severalFit: (typed: string) => `Plusieurs noms correspondent à ${typed} :`,
  sayWhich: "Relance la commande avec l'un de ces noms, ou choisis une suggestion.",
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
  pending: 'Ma base de données tarde à confirmer : le résultat est en attente, et ton action peut encore aboutir.',
  bug: "Oups, quelque chose s'est mal passé de mon côté. Si ça se reproduit, donne cette référence à la personne qui héberge le bot.",
  reference: (reference: string) => `-# Référence : ${reference}`,
};

export const bulk = {
  oneAtATime:
    "Une de tes demandes (import, export, effacement…) est déjà en cours. Attends son résultat avant d'en lancer une autre.",
  full: (when: string) => `J'ai trop de grosses demandes en attente : je n'ai rien fait. Reviens ${when}.`,
  waiting: (ahead: number) => `En attente : ${count(ahead, 'demande')} avant la tienne. Le résultat s'affichera ici.`,
  turnedAway: "Ton tour n'a pas pu venir : je n'ai rien fait. Réessaie dans quelques minutes.",
  progress: (step: string, seconds: number) => `En cours depuis ${number(seconds)} s : ${step}…`,
  steps: {
    working: "j'y travaille",
    downloading: 'je télécharge ton fichier',
    reading: 'je lis ton fichier',
    saving: (entries: number) => `j'enregistre ${count(entries, 'mot')}`,
    filesReady: (files: number) => count(files, 'fichier prêt', 'fichiers prêts'),
    freeing: 'tes données sont déjà inaccessibles, je finis de les effacer',
  },
  interrupted: {
    done: "Je n'ai pas pu te répondre, mais ta demande a bien été traitée. Vérifie son résultat.",
    undone: "J'ai été interrompu avant d'avoir fini : rien n'a changé. Relance ta demande.",
  },
};
