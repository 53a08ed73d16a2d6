import { IGNORED_REMINDER_LIMIT } from '../../limits/reminders.ts';
import type { reminders as french } from '../fr/reminders.ts';
import { count, number, quoted } from './grammar.ts';

const atHour = (hour: number): string => `${String(hour).padStart(2, '0')}:00`;

export const reminders: typeof french = {
  settings: {
    title: '### ⚙️ Your revision settings',
    saved: '✅ Saved.',
    newCards: (cards) => `🆕 New cards a day: **${number(cards)}**`,
    zone: (zone, time) => `🌍 Time zone: ${zone} (it is ${time} there)`,
    reminder: (hour) => `🔔 Reminder: at **${atHour(hour)}**, on days when cards are waiting`,
    noReminder: '🔕 Reminder: **none**',
    stoppedBy: {
      refusal: 'Discord refused the last one: your direct messages were closed to me.',
      silence: `I stopped them after ${IGNORED_REMINDER_LIMIT} reminders with no revision.`,
    },
    trialSent: 'I have just sent you a test direct message.',
    howTo: (link) =>
      `To change them: ${link('dico reglages')} with ${link.option('dico reglages nouvelles', 10)}, ${link.option('dico reglages rappel', 18)} or ${link.option('dico reglages fuseau')}.`,
    unknownZone: (typed) =>
      `I do not know the time zone ${quoted(typed)}. Type the name of a large city near you, then pick from the list: Europe/London, for example. Nothing has changed.`,
    outOfRange: (option, least, most) =>
      `${option} takes a whole number from ${number(least)} to ${number(most)}. Nothing has changed.`,
    refused: (link, hour) =>
      `Discord will not let me write to you: **you will get no reminder**. In the menu of a server that I am in, open ${quoted('Privacy Settings')} and allow direct messages. Check too that you have not blocked me, then run ${link('dico reglages')} ${link.option('dico reglages rappel', hour)} again.`,
    unanswered: 'Discord did not take my test message, and **your reminder has not changed**. Try again in a minute.',
  },
  trial: (hour, zone) =>
    `🔔 **This is a test.** I will write here at **${atHour(hour)}** (${zone}), on days when cards are waiting and you have not revised yet.`,
  due: (cards) => `🔔 You have **${count(cards, 'card')}** to revise today.`,
  deck: (cards, isReversed) => `${count(cards, 'card')}${isReversed ? ', value → key' : ''}`,
  last: `That makes ${IGNORED_REMINDER_LIMIT} reminders with no revision, and this is the last: unless you revise by tomorrow, I will stop writing.`,
  revise: 'Revise',
  stop: 'Stop reminders',
  stopped: (link) =>
    `🔕 I will send you no more reminders. To get them again: ${link('dico reglages')} ${link.option('dico reglages rappel', 18)}.`,
};
