// What the bot says about shared lists, in French.

import { count, quoted } from '../../src/core/i18n/fr.ts';
import { lines, type Link } from '../../src/core/i18n/language.ts';
import { ABSENT_DAYS } from '../../src/dictionary/limits.ts';
import { FOLLOWED_PER_MEMBER, LOST_LIST_DAYS, PUBLISHED_PER_SERVER } from '../../src/lists/store.ts';
import { RIGHT_ANSWERS_PER_COIN } from '../../src/study/answers.ts';
import { gold } from '../character/fr.ts';
import type { Abilities } from '../settings/abilities.ts';

const audience = (followers: number): string => count(followers, 'abonné');
const kept = `Ta progression est gardée ${LOST_LIST_DAYS} jours`;

export const lists = {
  published: (followers: number) => `📢 Publié, ${audience(followers)}`,
  emptyingWarning: (followers: number) =>
    `⚠️ Ce dico est publié, avec ${audience(followers)} : ces mots disparaîtront de leurs révisions. Ceux qui reviennent dans les ${ABSENT_DAYS} jours retrouvent leur progression.`,
  deletionWarning: (followers: number) =>
    `⚠️ Ce dico est publié, avec ${audience(followers)} : personne ne pourra plus le réviser. ${quoted('Annuler')} rend aussi leur progression.`,

  preview: '**Aperçu** : voici la fiche que verra le salon.',
  previewAgain: '**Aperçu** : ce dico est déjà publié ici. Tu peux reposter sa fiche.',
  changedSincePreview: "⚠️ Ton dico a changé depuis l'aperçu : je n'ai rien posté.",
  allIsShown: 'Tout le serveur pourra lire **tous** ses mots, même ceux que tu ajouteras.',
  exceptHidden: '🙈 Tes chapitres masqués, eux, restent invisibles.',
  notesAreShown: 'Il pourra aussi lire leurs **notes**, comme celle-ci :',
  publishAnother: (link: Link) =>
    `Pour publier un autre dico : ${link('dico publier')} ${link.option('dico publier dico')}.`,
  publish: 'Publier',
  fallbackName: (author: string) => `Liste ${/^[aeiouàâéèêîô]/i.test(author) ? "d'" : 'de '}${author}`,
  needsAServer: 'Cela se fait dans un serveur où Besace est installé. Relance la commande dans un de ses salons.',
  withdraw: 'Retirer du serveur',
  confirmWithdrawal: (name: string) =>
    `Retirer ${name} de ce serveur ? Les membres qui la suivent n'y auront plus accès. Ils retrouvent leur progression si elle est republiée dans les ${LOST_LIST_DAYS} jours.`,
  withdrawn: (name: string) => `✅ ${name} n'est plus publiée ici.`,
  deletedForNow: (name: string) =>
    `Son auteur a supprimé ${name}, et a 24 heures pour changer d'avis. Retire-la pour qu'elle ne revienne pas ici.`,
  confirmRestoring: (name: string, followers: number, size: number) =>
    `⚠️ ${name} a été publié depuis, avec ${audience(followers)}. Y remettre ${count(size, 'mot')}, que tout le serveur pourra lire aussitôt ?`,
  notRepublished: (link: Link, servers: number) =>
    `📭 Ce dico n'est plus publié dans ${count(servers, 'serveur')}, où seuls les gestionnaires publient, ou qui ${servers > 1 ? 'sont pleins' : 'est plein'}. Si tu l'y republies avec ${link('dico publier')} dans les ${LOST_LIST_DAYS} jours, ses abonnés retrouvent leur progression.`,

  title: '### 📚 Listes',
  byline: (author: string, size: number) => `Par ${author} · ${count(size, 'mot')}`,
  starter: (size: number) => `Liste toute prête · ${count(size, 'mot')}`,
  followed: { open: '✅ Tu la suis', private: '🔒 Tu la suis en privé' },
  deleted: '🗑️ Supprimée depuis peu',
  itsAuthor: 'son auteur',
  means: {
    open: (author: string) => `${quoted('Suivre')} : ${author} voit ton nom et ta progression sur cette liste.`,
    private: `${quoted('Suivre en privé')} : personne ne voit ton nom ni ta progression, et tu ne gagnes pas d'or.`,
  },
  publishHint: (link: Link) => `Propose la tienne à un serveur avec ${link('dico publier')}.`,
  isEmpty: "Cette liste est vide pour l'instant.",
  follow: { open: 'Suivre', private: 'Suivre en privé' },
  revise: 'Réviser',
  browse: 'Parcourir',
  chapters: 'Chapitres',
  noChapter: 'Sans chapitre',
  pickChapter: 'Ouvrir un chapitre',
  reviseChapter: 'Réviser ce chapitre',
  chapterGone: "⚠️ Ce chapitre n'existe plus.",
  search: 'Chercher',
  searchField: 'Un mot ou un bout de mot',
  unfollow: 'Ne plus suivre',
  copy: 'En faire ma copie',

  now: {
    open: (author: string) => `✅ Tu suis cette liste : ${author} voit ton nom et ta progression.`,
    private: "🔒 Tu suis cette liste en privé. Elle ne te rapporte pas d'or.",
    starter: '✅ Tu suis cette liste.',
    cards: 'Ici, tu te notes toi-même. Pour que tes mots comptent comme réussis, passe en mode choix ou écrit.',
    modes: (link: Link) => `Pour répondre autrement : ${link('dico reviser')} ${link.option('dico reviser mode')}.`,
    pays: (limit: number) =>
      `En mode choix ou écrit, ${RIGHT_ANSWERS_PER_COIN} bonnes réponses rapportent ${gold(1)}, jusqu'à ${limit} par jour.`,
  },
  unfollowed: `Tu ne suis plus cette liste. ${kept}.`,
  copied:
    "✅ Voici ta copie, avec ta progression. C'est maintenant ton dico ouvert, et les corrections de la liste ne la touchent pas.",
  stillFollowed: "Tu suis toujours l'originale : arrête de la suivre si tu ne veux pas réviser chaque mot deux fois.",
  lost: (lost: number) =>
    `📭 ${lost > 1 ? `${lost} listes que tu suivais ont été retirées` : 'Une liste que tu suivais a été retirée'}, ou tu as quitté ${lost > 1 ? 'leur' : 'son'} serveur. ${kept}, au cas où.`,
  unknown: (link: Link, typed: string) =>
    `Je ne trouve pas ${typed} parmi tes dicos et les listes que tu suis. Choisis une suggestion, ou vois ${link('listes')}.`,
  losses: {
    title: 'Tes abonnés perdent ces listes',
    list: (name: string, followers: number) => `${name} · ${audience(followers)}`,
  },

  refusals: {
    noList: (link: Link) =>
      `Cette liste n'est plus disponible : elle a été retirée ou supprimée, tu as quitté son serveur, ou elle n'est pas à toi et tu ne la suis pas. Retrouve les autres dans ${link('listes')}.`,
    followsTooMany: (link: Link) =>
      `Tu suis déjà ${FOLLOWED_PER_MEMBER} listes, le maximum. Dans ${link('listes')}, ${quoted('Parcourir')} puis ${quoted('Ne plus suivre')} libère une place.`,
    managersOnly: () => "Dans ce serveur, seuls les gestionnaires publient des listes. Demande à l'un d'eux.",
    emptyList: (link: Link) =>
      `Ce dico est vide. Remplis-le avec ${link('dico ajouter')} ou ${link('dico importer')} avant de le publier.`,
    serverFull: (link: Link) =>
      `Ce serveur a déjà ${PUBLISHED_PER_SERVER} listes, le maximum. Un auteur ou un gestionnaire peut en retirer une dans ${link('listes')}.`,
    alreadyPosted: (link: Link) => `Sa fiche est déjà postée. Pour la reposter, relance ${link('dico publier')}.`,
    notTheAuthor: () => 'Seuls son auteur et les gestionnaires du serveur peuvent retirer une liste.',
  },
  help: (link: Link, can: Abilities) =>
    lines(
      '**Les listes**',
      `${link('listes')} : suis une liste`,
      can.publish && `${link('dico publier')} : propose ton dico`,
      can.publish && `${link('dico suivi')} : où en sont tes abonnés`,
      can.studyGold > 0 &&
        `\nSur une liste du serveur, ${RIGHT_ANSWERS_PER_COIN} bonnes réponses en mode choix ou écrit rapportent ${gold(1)}, jusqu'à ${can.studyGold} par jour, sauf si tu la suis en privé.`,
    ),
};
