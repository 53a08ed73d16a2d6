// What the bot says about shared lists, in English.

import { count, quoted } from '../../src/core/i18n/en.ts';
import { lines } from '../../src/core/i18n/language.ts';
import { ABSENT_DAYS } from '../../src/dictionary/limits.ts';
import { FOLLOWED_PER_MEMBER, LOST_LIST_DAYS, PUBLISHED_PER_SERVER } from '../../src/lists/store.ts';
import { RIGHT_ANSWERS_PER_COIN } from '../../src/study/answers.ts';
import { gold } from '../character/en.ts';
import type * as fr from './fr.ts';

const entries = (size: number): string => count(size, 'word');
const kept = `Your progress is kept for ${LOST_LIST_DAYS} days`;

export const lists: typeof fr.lists = {
  published: (followers) => `📢 Published, ${count(followers, 'follower')}`,
  emptyingWarning: (followers) =>
    `⚠️ This dictionary is published, with ${count(followers, 'follower')}: these words will leave their revision. Those that come back within ${ABSENT_DAYS} days keep their progress.`,
  deletionWarning: (followers) =>
    `⚠️ This dictionary is published, with ${count(followers, 'follower')}: nobody will be able to revise it. ${quoted('Undo')} brings their progress back too.`,

  preview: '**Preview**: this is the card that the channel will see.',
  previewAgain: '**Preview**: this dictionary is already published here. You can post its card again.',
  changedSincePreview: '⚠️ Your dictionary has changed since the preview, so I posted nothing.',
  allIsShown: 'The whole server will be able to read **all** its words, even those that you add later.',
  exceptHidden: '🙈 Your hidden chapters stay out of sight.',
  notesAreShown: 'It will also be able to read their **notes**, such as this one:',
  publishAnother: (link) =>
    `To publish another dictionary: ${link('dico publier')} ${link.option('dico publier dico')}.`,
  publish: 'Publish',
  fallbackName: (author) => `${author}'s list`,
  needsAServer: 'This is done in a server where Besace is installed. Run the command again in one of its channels.',
  withdraw: 'Withdraw from server',
  confirmWithdrawal: (name) =>
    `Withdraw ${name} from this server? Its followers will lose access. They get their progress back if it is published again within ${LOST_LIST_DAYS} days.`,
  withdrawn: (name) => `✅ ${name} is no longer published here.`,
  deletedForNow: (name) =>
    `Its author has deleted ${name}, and has 24 hours to change their mind. Withdraw it so that it does not come back here.`,
  confirmRestoring: (name, followers, size) =>
    `⚠️ ${name} has been published since, with ${count(followers, 'follower')}. Put ${entries(size)} back in it, for the whole server to read at once?`,
  notRepublished: (link, servers) =>
    `📭 This dictionary is no longer published in ${count(servers, 'server')}, where only managers publish, or which ${servers > 1 ? 'are' : 'is'} full. If you publish it there again with ${link('dico publier')} within ${LOST_LIST_DAYS} days, its followers get their progress back.`,

  title: '### 📚 Lists',
  byline: (author, size) => `By ${author} · ${entries(size)}`,
  starter: (size) => `Ready-made list · ${entries(size)}`,
  followed: { open: '✅ You follow it', private: '🔒 You follow it privately' },
  deleted: '🗑️ Just deleted',
  itsAuthor: 'its author',
  means: {
    open: (author) => `${quoted('Follow')}: ${author} sees your name and your progress on this list.`,
    private: `${quoted('Follow privately')}: nobody sees your name or your progress, and you earn no gold.`,
  },
  publishHint: (link) => `Offer yours to a server with ${link('dico publier')}.`,
  isEmpty: 'This list is empty for now.',
  follow: { open: 'Follow', private: 'Follow privately' },
  revise: 'Revise',
  browse: 'Browse',
  chapters: 'Chapters',
  noChapter: 'No chapter',
  pickChapter: 'Open a chapter',
  reviseChapter: 'Revise this chapter',
  chapterGone: '⚠️ That chapter no longer exists.',
  search: 'Search',
  searchField: 'A word or part of one',
  unfollow: 'Stop following',
  copy: 'Make my own copy',

  now: {
    open: (author) => `✅ You follow this list: ${author} sees your name and your progress.`,
    private: '🔒 You follow this list privately. It earns you no gold.',
    starter: '✅ You follow this list.',
    cards: 'Here you grade yourself. For your words to count as passed, choose or type your answers.',
    modes: (link) => `To answer another way: ${link('dico reviser')} ${link.option('dico reviser mode')}.`,
    pays: (limit) => `Chosen or typed, ${RIGHT_ANSWERS_PER_COIN} right answers earn ${gold(1)}, up to ${limit} a day.`,
  },
  unfollowed: `You no longer follow this list. ${kept}.`,
  copied:
    '✅ Here is your copy, with your progress. It is now your open dictionary, and corrections to the list do not reach it.',
  stillFollowed: 'You still follow the original: stop following it unless you want to revise each word twice.',
  lost: (lost) =>
    `📭 ${lost > 1 ? `${lost} lists that you followed have` : 'A list that you followed has'} been withdrawn, or you have left ${lost > 1 ? 'their' : 'its'} server. ${kept}, just in case.`,
  unknown: (link, typed) =>
    `I cannot find ${typed} among your dictionaries and the lists that you follow. Pick a suggestion, or see ${link('listes')}.`,
  losses: {
    title: 'Your followers lose these lists',
    list: (name, followers) => `${name} · ${count(followers, 'follower')}`,
  },

  refusals: {
    noList: (link) =>
      `This list is no longer available: it was withdrawn or deleted, you have left its server, or it is not yours and you do not follow it. Find the others in ${link('listes')}.`,
    followsTooMany: (link) =>
      `You already follow ${FOLLOWED_PER_MEMBER} lists, the most allowed. In ${link('listes')}, ${quoted('Browse')} then ${quoted('Stop following')} frees a place.`,
    managersOnly: () => 'In this server, only managers publish lists. Ask one of them.',
    emptyList: (link) =>
      `This dictionary is empty. Fill it with ${link('dico ajouter')} or ${link('dico importer')} before you publish it.`,
    serverFull: (link) =>
      `This server already has ${PUBLISHED_PER_SERVER} lists, the most allowed. An author or a manager can withdraw one in ${link('listes')}.`,
    alreadyPosted: (link) => `Its card has already been posted. To post it again, run ${link('dico publier')}.`,
    notTheAuthor: () => "Only its author and the server's managers can withdraw a list.",
  },
  help: (link, can) =>
    lines(
      '**Lists**',
      `${link('listes')}: follow a list`,
      can.publish && `${link('dico publier')}: offer your own`,
      can.publish && `${link('dico suivi')}: their progress`,
      can.studyGold > 0 &&
        `\nOn a list of the server, ${RIGHT_ANSWERS_PER_COIN} right answers, chosen or typed, earn ${gold(1)}, up to ${can.studyGold} a day, unless you follow it privately.`,
    ),
};
