import { CONFIRMATION_MINUTES } from '../../limits/bot.ts';
import type { common as french } from '../fr/common.ts';
import { gold, list, number } from './grammar.ts';

const TELL_THE_HOST = 'Please tell whoever hosts the bot.';

export const common: typeof french = {
  number,
  gold,
  list,
  confirm: 'Confirm',
  keep: 'No, keep it',
  kept: 'All right, nothing has changed.',
  changedSinceAsked:
    '⚠️ Things have changed since I asked, so I did nothing. Read the question again before you confirm.',
  askedLongAgo: `⌛ A confirmation only lasts ${CONFIRMATION_MINUTES} minutes, so I did nothing. Read the question again before you confirm.`,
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
  pending: (link) =>
    `My database is slow to confirm: the outcome is pending, and your action may still go through. In a moment, check ${link('sac')} for your gold and items, or ${link('dico etat')} for your words.`,
  bug: 'Oops, something went wrong on my side. If it happens again, give this reference to whoever hosts the bot.',
  reference: (reference) => `-# Reference: ${reference}`,
};
