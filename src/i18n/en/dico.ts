import {
  DICTIONARY_LIMIT,
  KEY_LIMIT,
  MEMBER_CHARACTER_LIMIT,
  MEMBER_ENTRY_LIMIT,
  NAME_LIMIT,
  POWER_LIMIT,
  VALUE_LIMIT,
} from '../../limits/dictionary.ts';
import { SHARED_ENTRY_DAYS } from '../../limits/saved-text.ts';
import type { Link } from '../../text/grammar.ts';
import type { dico as french } from '../fr/dico.ts';
import { ago, count, number, plural, quoted } from './grammar.ts';

const entries = (size: number): string => count(size, 'entry', 'entries');
const capacityCommand = (link: Link, power: number): string =>
  `${link('dico capacite')} ${link.option('dico capacite puissance', power)}`;

export const dico: typeof french = {
  entries,
  key: 'Key',
  value: 'Value',
  edit: 'Edit',
  remove: 'Delete',
  setAside: '💤 Card set aside: no session asks it.',
  bringBack: 'Bring back to reviews',
  broughtBack: '🧠 This card is back in your reviews.',
  addTitle: 'Add to dictionary',
  editTitle: 'Edit the entry',
  messageCut: `The message was over ${number(VALUE_LIMIT)} characters, so it was cut.`,
  messageWithoutText: 'This message has no text to add. Pick one that does.',
  saved: {
    added: (slot) => `✅ Entry added in slot ${slot}.`,
    replaced: (slot) => `✏️ Entry changed in slot ${slot}.`,
    unchanged: (slot) => `This entry is already there, in slot ${slot}.`,
  },
  formerly: 'Before:',
  entryChanged: "⚠️ This entry has changed, so I didn't delete it. Here it is as it is now.",
  removed: (key) => `🗑️ ${key} is no longer in your dictionary.`,
  absent: (key) => `${key} is not in your dictionary.`,
  nearest: (keys) => `Nearest keys: ${keys}`,
  addHint: (link) => `Add a word with ${link('dico ajouter')}, or a whole list with ${link('dico importer')}.`,
  pick: 'View an entry',
  contains: (key) => `**Yes**, ${key} is in your dictionary.`,
  lacks: (key) => `**No**, ${key} is not in your dictionary.`,
  slot: (slot) => `Slot: ${slot}`,
  copy: 'Copy to my dictionary',
  copying: { mine: 'Your value:', theirs: 'The shared value:', replace: 'Replace yours with the shared value?' },
  shareGone: `This entry can no longer be copied: it was withdrawn, or is over ${SHARED_ENTRY_DAYS} days old. Copy it by hand.`,

  results: (total, text) => `🔎 ${count(total, 'result')} for ${text}`,
  noResult: (text) => `Nothing in this dictionary looks like ${text}. Try fewer letters.`,
  searchGone: (link) => `This search has expired. Run ${link('dico chercher')} again.`,

  occupancy: (size, capacity) => `Slots taken: **${size} / ${capacity}**`,
  empty: 'The array is empty.',
  full: 'The array is full.',
  freeSlots: (free) => `${count(free, 'free slot')} left.`,
  resized: (capacity) => `Your dictionary now has ${count(capacity, 'slot')}.`,
  moved: (moved) => `${entries(moved)} moved to ${plural(moved, 'another slot', 'other slots')}.`,
  confirmEmptying: (size) => `Empty this dictionary and remove ${entries(size)}? You will have 24 hours to undo it.`,
  emptied: (size) => `🧹 Dictionary emptied: ${entries(size)} removed.`,
  alreadyEmpty: 'This dictionary is already empty.',

  undo: 'Undo',
  redo: 'Redo',
  history: {
    pick: 'Undo a recent change',
    ago,
    key: quoted,
    restoreDictionary: (name) => `Bring back the dictionary ${quoted(name)}`,
    restore: (what, removes) => `Bring back ${what}${removes > 0 ? ` and remove ${entries(removes)}` : ''}`,
    remove: (removes) => `Remove ${count(removes, 'imported entry', 'imported entries')}`,
    removeAgain: (what) => `Remove ${what} again`,
    value: (value) => `value: ${value}`,
    among: (key) => `including ${quoted(key)}`,
    confirm: (action) => `${action}? What you have changed since will stay as it is.`,
  },
  undone: (restored) => `↩️ Undone${restored > 1 ? `, for ${entries(restored)}` : ''}.`,
  redone: (restored) => `↪️ Redone${restored > 1 ? `, for ${entries(restored)}` : ''}.`,
  spared: (spared) => `${entries(spared)} changed since then ${plural(spared, 'was', 'were')} left alone.`,

  firstName: 'My dictionary',
  dictionaries: 'Your dictionaries',
  isOpen: 'open',
  pickDictionary: 'View another dictionary',
  open: 'Open',
  rename: 'Rename',
  renameTitle: 'Rename the dictionary',
  name: 'Name',
  create: (name) => `➕ Create: ${name}`,
  changed: {
    opened: '📖 Dictionary opened.',
    created: '📖 New dictionary created and opened.',
    renamed: '✏️ Dictionary renamed.',
    deleted: '🗑️ Dictionary deleted.',
  },
  confirmDeletion: (size) => `Delete this dictionary (${entries(size)})? You will have 24 hours to undo it.`,

  typed: "Here is your text, so that it isn't lost:",
  invalid: {
    emptyKey: 'The key is empty. Write at least one visible character.',
    emptyValue: 'The value is empty. Write at least one visible character.',
    longKey: `The key is over ${KEY_LIMIT} characters. Shorten it.`,
    longValue: `The value is over ${number(VALUE_LIMIT)} characters. Shorten it, or make it two entries.`,
  },

  noRoom: (needed, capacity) =>
    `**The associative array is full**: it would need ${count(needed, 'slot')}, and it has ${number(capacity)}.`,
  enlarge: (link, power) => `Enlarge it with ${capacityCommand(link, power)}.`,
  atLargest: (link) =>
    `A dictionary has at most ${number(2 ** POWER_LIMIT)} slots: spread your words out with ${link('dico ouvrir')}.`,
  tooSmall: (link, size, power) =>
    `That is too small for your ${entries(size)}. Delete some, or take at least ${capacityCommand(link, power)}.`,
  keyTaken: (key) => `The key ${key} already exists. Choose another, or delete that one first.`,
  nameTaken: (name) => `You already have a dictionary named ${name}. Rename it, or choose another name.`,
  refusals: {
    noDictionary: (link) => `This dictionary was deleted, or isn't yours. Find yours with ${link('dico etat')}.`,
    entryGone: (link) => `This entry no longer exists. You can make it again with ${link('dico ajouter')}.`,
    memberFull: (link) =>
      `Your dictionaries can hold ${entries(MEMBER_ENTRY_LIMIT)} in all. Save one with ${link('dico exporter')}, then empty it.`,
    overBudget: (link) =>
      `Your dictionaries can hold ${MEMBER_CHARACTER_LIMIT / 1e6} million characters in all. Save one with ${link('dico exporter')}, then empty it.`,
    badPower: () => `The power is a whole number from 0 to ${POWER_LIMIT}.`,
    badName: () => `A dictionary's name has 1 to ${NAME_LIMIT} characters.`,
    tooManyDictionaries: (link) =>
      `You already have ${DICTIONARY_LIMIT} dictionaries, the most allowed. Delete one in ${link('dico etat')}.`,
    lastDictionary: (link) => `This is your only dictionary. To start afresh, use ${link('dico vider')}.`,
    nothingToUndo: (link) =>
      `There is nothing left to undo here: it is done already, another reading replaced this import, or the 24 hours are over. Your recent changes are in ${link('dico etat')}.`,
    changedSince: (link) =>
      `You have changed these words since, so I am leaving them alone. You can correct them in ${link('dico voir')}.`,
    sittingOver: (link) => `This session is over. Start another with ${link('dico reviser')}.`,
  },
};
