// The core's sentences in English, and the helpers that every feature's English texts use.

import type * as fr from './fr.ts';
import { grammarOf } from './language.ts';

const { list, ...grammar } = grammarOf('en-GB');
export const { number, plural, count, ago, day, dayWithYear, kilos, kilosWithDecimal } = grammar;

export const quoted = (text: string): string => `“${text}”`;

const TELL_THE_HOST = 'Please tell whoever hosts the bot.';

export const common: typeof fr.common = {
  number,
  list,
  confirm: 'Confirm',
  notInThread: (bot) =>
    `I'm not in this private thread. To add me, mention ${bot} in a message here, then try again. I must also be able to see its channel.`,
  doNothing: 'No, do nothing',
  kept: 'All right, nothing has changed.',
  changedSinceAsked:
    '⚠️ Things have changed since I asked, so I did nothing. Read the question again before you confirm.',
  askedLongAgo: (minutes) =>
    `⌛ A confirmation only lasts ${minutes} minutes, so I did nothing. Read the question again before you confirm.`,
  severalFit: (typed) => `Several names fit ${typed}:`,
  sayWhich: 'Run the command again with one of these names, or choose a suggestion.',
  unknownCommand: "I don't know this command. Reload Discord to refresh the list.",
  unknownButton: "I don't recognise this button. Run the command again to get a new one.",
  serversOnly: 'This command only works in a server.',
  tooFast: (limit, when) => `Slow down! The limit is ${number(limit)} actions a minute. Try again ${when}.`,
  tooLate: 'Your request reached me too late, so I did nothing. Try again.',
  cannotAttach:
    "I'm not allowed to attach files in this channel. Try somewhere else, or ask for me to be given the “Attach Files” permission.",
  moreFiles: 'More files',
  filesFollow: 'More files follow.',
  tooManyFiles:
    "**Some files are missing**: Discord won't let me send more here. Run the command again in a server that I am a member of.",
  storageFault: {
    locked: 'My database is busy: nothing was saved. Try again in a moment.',
    full: `My disk is full: nothing was saved. ${TELL_THE_HOST}`,
    readOnly: `My database is read-only: nothing was saved. ${TELL_THE_HOST}`,
    damaged: `My database is damaged, so I can't answer. ${TELL_THE_HOST}`,
    unreachable: "My database isn't answering: nothing was saved. Try again in a moment.",
  },
  pending: 'My database is slow to confirm: the outcome is pending, and your action may still go through.',
  bug: 'Oops, something went wrong on my side. If it happens again, give this reference to whoever hosts the bot.',
  reference: (reference) => `-# Reference: ${reference}`,
};

export const bulk: typeof fr.bulk = {
  oneAtATime:
    'One of your requests (an import, an export, an erasure…) is already under way. Wait for its result before starting another.',
  full: (when) => `Too many large requests are waiting, so I did nothing. Come back ${when}.`,
  waiting: (ahead) => `Waiting: ${count(ahead, 'request')} ahead of yours. The result will show here.`,
  turnedAway: "Your turn couldn't come, so I did nothing. Try again in a few minutes.",
  progress: (step, seconds) => `Under way for ${number(seconds)} s: ${step}…`,
  steps: {
    working: 'working on it',
    downloading: 'downloading your file',
    reading: 'reading your file',
    saving: (entries) => `saving ${count(entries, 'word')}`,
    filesReady: (files) => `${count(files, 'file')} ready`,
    freeing: 'your data is already out of reach, and the last of it is being deleted',
  },
  interrupted: {
    done: "I couldn't answer you, but your request was dealt with. Check its result.",
    undone: 'I was interrupted before I had finished: nothing has changed. Make your request again.',
  },
};
