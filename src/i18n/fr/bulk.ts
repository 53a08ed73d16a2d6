import { count, number } from './grammar.ts';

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
    saving: (entries: number) => `j'enregistre ${count(entries, 'entrée')}`,
    filesReady: (files: number) => count(files, 'fichier prêt', 'fichiers prêts'),
    freeing: 'tes données sont déjà inaccessibles, je finis de les effacer',
  },
  interrupted: {
    done: "Je n'ai pas pu te répondre, mais ta demande a bien été traitée. Vérifie son résultat.",
    undone: "J'ai été interrompu avant d'avoir fini : rien n'a changé. Relance ta demande.",
  },
};
