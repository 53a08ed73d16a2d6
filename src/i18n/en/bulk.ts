import type { bulk as french } from '../fr/bulk.ts';
import { count, number } from './grammar.ts';

export const bulk: typeof french = {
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
    saving: (entries) => `saving ${count(entries, 'entry', 'entries')}`,
    filesReady: (files) => `${count(files, 'file')} ready`,
    freeing: 'your data is already out of reach, and the last of it is being deleted',
  },
  interrupted: {
    done: "I couldn't answer you, but your request was dealt with. Check its result.",
    undone: 'I was interrupted before I had finished: nothing has changed. Make your request again.',
  },
};
