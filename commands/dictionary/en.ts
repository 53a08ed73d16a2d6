// What the dictionary feature says in English, in the shape of fr.ts.

import { ago, count, day, dayWithYear, number, plural, quoted } from '../../src/core/i18n/en.ts';
import type { Link } from '../../src/core/i18n/language.ts';
import { PUBLIC_TEXT_DAYS } from '../../src/core/saved-text.ts';
import { DUE_YEARS_LIMIT } from '../../src/dictionary/due-day.ts';
import {
  BACKUP_ANSWER_LIMIT,
  CHAPTER_LIMIT,
  CHAPTER_NAME_LIMIT,
  DICTIONARY_LIMIT,
  DICTIONARY_NAME_LIMIT,
  IMPORT_CHARACTER_LIMIT,
  KEY_LIMIT,
  MEMBER_ANSWER_LIMIT,
  MEMBER_CHARACTER_LIMIT,
  MEMBER_ENTRY_LIMIT,
  NOTE_LIMIT,
  PACKAGE_BYTES_LIMIT,
  POWER_LIMIT,
  UPLOAD_MINUTES,
  VALUE_LIMIT,
} from '../../src/dictionary/limits.ts';
import { COLUMN_LIMIT, FILE_BYTES_LIMIT, ROW_LIMIT } from '../../src/files/grid.ts';
import type * as fr from './fr.ts';

const entries = (size: number): string => count(size, 'word');
const orOthers = (norElsewhere = false): string => (norElsewhere ? ' or your other lists' : '');
const capacityLink = (link: Link, power: number): string =>
  `${link('dico capacite')} ${link.option('dico capacite puissance', power)}`;

export const dico: typeof fr.dico = {
  entries,
  key: 'Word',
  value: 'Translation',
  note: 'Note',
  noteHint: 'An example or a remark, to read with the answer.',
  chapter: 'Chapter',
  edit: 'Edit',
  remove: 'Delete',
  setAside: '💤 Word set aside: no session asks it.',
  setAsideOneWay: '💤 Word set aside, one way round only.',
  bringBack: 'Bring back',
  broughtBack: '🧠 This word is back in your revision.',
  addTitle: 'Add to dictionary',
  editTitle: 'Edit the word',
  messageCut: `The message was over ${number(VALUE_LIMIT)} characters, so it was cut.`,
  messageWithoutText: 'This message has no text to add. Pick one that does.',
  unnamed: 'unknown',
  saved: { added: '✅ Word added.', replaced: '✏️ Word changed.', unchanged: 'This word is already there.' },
  formerly: 'Before:',
  noNote: 'No note',
  noChapter: 'No chapter',
  entryChanged: "⚠️ This word has changed, so I didn't delete it. Here it is as it is now.",
  removed: (key) => `🗑️ ${key} is no longer in your dictionary.`,
  absent: (key, norElsewhere) => `${key} is not in your dictionary${orOthers(norElsewhere)}.`,
  nearest: (keys, list) => `Nearest words${list ? `, in ${quoted(list)}` : ''}: ${keys}`,
  foundElsewhere: 'Found in another of your lists:',
  add: 'Add',
  wiktionary: 'Wiktionary',
  wordGone: (link) => `This button has expired. Add the word with ${link('dico ajouter')}.`,
  addHint: (link) => `Add a word with ${link('dico ajouter')}, or a whole list with ${link('dico importer')}.`,
  followedHint: (link) => `The lists that you follow are in ${link('listes')}.`,
  pick: 'View a word',
  contains: (key) => `**Yes**, ${key} is in your dictionary.`,
  lacks: (key) => `**No**, ${key} is not in your dictionary.`,
  slot: (slot) => `Slot: ${slot}`,
  slots: {
    words: { keys: 'Keys', values: 'Values', free: 'free' },
    firstFree: (slot) => `The next key will take the first free slot: ${slot}.`,
    description: (first, last) =>
      `The array of keys and the array of values, side by side, from slot ${first} to slot ${last}.`,
  },
  copy: 'Copy to my dictionary',
  keptApart: (name, published) => `📖 In ${name}, not in ${quoted(published)}, which is published.`,
  copying: {
    mine: 'Your translation:',
    theirs: 'The shared translation:',
    replace: 'Replace yours with the shared translation?',
  },
  shareGone: `This word can no longer be copied: it was withdrawn, or is over ${PUBLIC_TEXT_DAYS} days old. Copy it by hand.`,

  results: (total, text) => `🔎 ${count(total, 'result')} for ${text}`,
  noResult: (text, norElsewhere) =>
    `Nothing in this dictionary${orOthers(norElsewhere)} looks like ${text}. Try fewer letters.`,
  searchGone: (link) => `This search has expired. Run ${link('dico chercher')} again.`,

  occupancy: (size, capacity) => `Slots taken: **${size} / ${capacity}**`,
  empty: 'This dictionary is empty.',
  full: 'The array is full.',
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
    remove: (what) => `Remove ${what}`,
    imported: (size) => count(size, 'imported word'),
    removeAgain: (what) => `Remove ${what} again`,
    value: (value) => `translation: ${value}`,
    note: (note) => (note ? `note: ${note}` : 'no note'),
    chapter: (name) => (name ? `chapter: ${name}` : 'no chapter'),
    among: (key) => `including ${quoted(key)}`,
    confirm: (action) => `${action}? What you have changed since will stay as it is.`,
  },
  undone: (restored) => `↩️ Undone${restored > 1 ? `, for ${entries(restored)}` : ''}.`,
  redone: (restored) => `↪️ Redone${restored > 1 ? `, for ${entries(restored)}` : ''}.`,
  spared: (spared) => `I left alone ${entries(spared)} that you have changed since.`,

  firstName: 'My dictionary',
  dictionaries: 'Your dictionaries',
  isOpen: 'open',
  pickDictionary: 'View another dictionary',
  open: 'Open',
  rename: 'Rename',
  renameTitle: 'Rename the dictionary',
  name: 'Name',
  create: (name) => `➕ Create: ${name}`,
  openOrCreate: (typed) => `None of your dictionaries is called exactly ${typed}. Open one of these, or create it?`,
  openNamed: (name) => `Open ${quoted(name)}`,
  createNamed: (name) => `Create ${quoted(name)}`,
  questionGone: (link) => `This question has expired. Run ${link('dico ouvrir')} again.`,
  changed: {
    opened: '📖 Dictionary opened.',
    created: '📖 New dictionary created and opened.',
    renamed: '✏️ Dictionary renamed.',
    deleted: '🗑️ Dictionary deleted.',
  },
  confirmDeletion: (size) => `Delete this dictionary (${entries(size)})? You will have 24 hours to undo it.`,

  typed: "Here is your text, so that it isn't lost:",
  invalid: {
    longNote: `The note is over ${number(NOTE_LIMIT)} characters. Shorten it.`,
    longChapter: `The chapter's name is over ${CHAPTER_NAME_LIMIT} characters. Shorten it.`,
    emptyKey: 'The word is empty. Write at least one visible character.',
    emptyValue: 'The translation is empty. Write at least one visible character.',
    longKey: `The word is over ${KEY_LIMIT} characters. Shorten it.`,
    longValue: `The translation is over ${number(VALUE_LIMIT)} characters. Shorten it, or put part of it in the note.`,
  },

  noRoom: (needed, capacity) =>
    `**The associative array is full**: it would need ${count(needed, 'slot')}, and it has ${number(capacity)}.`,
  enlarge: (link, power) => `Enlarge it with ${capacityLink(link, power)}.`,
  atLargest: (link) =>
    `A dictionary has at most ${number(2 ** POWER_LIMIT)} slots: spread your words out with ${link('dico ouvrir')}.`,
  tooSmall: (link, size, power) =>
    `That is too small for your ${entries(size)}. Delete some, or take at least ${capacityLink(link, power)}.`,
  unknownChapter: (typed) => `There is no chapter ${typed} here. Pick one of the suggestions.`,
  noChapters: 'This dictionary has no chapters. Run the command again without that option, or on another list.',
  unknownDictionary: (link, typed) =>
    `None of your dictionaries is called ${typed}. Pick one of the suggestions, or make it with ${link('dico ouvrir')}.`,
  keyTaken: (key) => `The word ${key} already exists. Choose another, or delete that one first.`,
  nameTaken: (name) => `You already have a dictionary named ${name}. Rename it, or choose another name.`,
  refusals: {
    noDictionary: (link) => `This dictionary was deleted, or isn't yours. Find yours with ${link('dico etat')}.`,
    allPublished: (link) =>
      `All your ${DICTIONARY_LIMIT} dictionaries are published, and I can't create another. Withdraw one from its servers, or delete one in ${link('dico etat')}.`,
    entryGone: (link) => `This word no longer exists. You can make it again with ${link('dico ajouter')}.`,
    chapterGone: (link) => `That chapter no longer exists. Find the others in ${link('dico chapitre')}.`,
    badChapterName: () => `A chapter's name has 1 to ${CHAPTER_NAME_LIMIT} characters.`,
    memberFull: (link) =>
      `Your dictionaries can hold ${entries(MEMBER_ENTRY_LIMIT)} in all. Save one with ${link('dico exporter')}, then empty it.`,
    overBudget: (link) =>
      `Your dictionaries can hold ${MEMBER_CHARACTER_LIMIT / 1e6} million characters in all. Save one with ${link('dico exporter')}, then empty it.`,
    tooManyChapters: (link) =>
      `A dictionary has at most ${CHAPTER_LIMIT} chapters. Pick one that exists already, or make another dictionary with ${link('dico ouvrir')}.`,
    badPower: () => `The power is a whole number from 0 to ${POWER_LIMIT}.`,
    badName: () => `A dictionary's name has 1 to ${DICTIONARY_NAME_LIMIT} characters.`,
    tooManyDictionaries: (link) =>
      `You already have ${DICTIONARY_LIMIT} dictionaries, the most allowed. Delete one in ${link('dico etat')}.`,
    lastDictionary: (link) => `This is your only dictionary. To start afresh, use ${link('dico vider')}.`,
    nothingToUndo: (link) =>
      `There is nothing left to undo here: it is done already, another reading replaced this import, or the 24 hours are over. Your recent changes are in ${link('dico etat')}.`,
    changedSince: (link) =>
      `You have changed these words since, so I am leaving them alone. You can correct them in ${link('dico voir')}.`,
    sessionOver: (link) => `This session is over. Start another with ${link('dico reviser')}.`,
  },
  help: (link) => `It is private, unless you publish it.

${link('dico ajouter')}: add a word
${link('dico importer')}: Excel, Quizlet, Anki
${link('dico voir')}: show a word
${link('dico chercher')}: find a word
${link('dico liste')}: all your words
${link('dico supprimer')} or ${link('dico vider')}
${link('dico chapitre')}: your chapters
${link('dico ouvrir')}: switch dictionary
${link('dico etat')}: undo a change
${link('dico exporter')}: take it all away

On a message: Apps, then ${quoted(link.menu('Ajouter au dico'))}.

-# For the curious, each word takes a slot in an array: ${link('dico cases')}, ${link('dico hachage')}, ${link('dico contient')}, ${link('dico capacite')}.`,
};

export const chapters: typeof fr.chapters = {
  title: (all, hidden) => `**${count(all, 'chapter')}**, ${hidden > 0 ? number(hidden) : 'none'} hidden`,
  none: (link) =>
    `This dictionary has no chapters. Import a spreadsheet that has a ${quoted('Chapter')} column, or fill in the ${link.option('dico ajouter chapitre')} option of ${link('dico ajouter')}. The chapters of a list that you follow are in ${link('listes')}.`,
  loose: (size) => `And ${entries(size)} in no chapter.`,
  emptied: 'An empty chapter goes once you make it visible and clear its date.',
  hidden: 'hidden',
  due: (due) => `due ${day(due)}`,
  isVisible: '👁️ **Visible** to all who read this dictionary.',
  isHidden: '🙈 **Hidden**: it exists only for you.',
  isDue: (due) => `📅 Due **${dayWithYear(due)}**.`,
  isUndated: '📅 No date.',
  howTo: (link) =>
    `To set a chapter: ${link('dico chapitre')} ${link.option('dico chapitre nom')}, with ${link.option('dico chapitre visible')} or ${link.option('dico chapitre pour')}.`,
  saved: '✅ Saved.',
  renamed: '✏️ Chapter renamed. Remember to rename it in your spreadsheet too.',
  renameTitle: 'Rename the chapter',
  clearDay: 'Clear the date',
  dayChoice: dayWithYear,
  noDay: 'No date',
  whichOne: (link) =>
    `Which chapter? Run the command again with ${link.option('dico chapitre nom')}. Nothing has changed.`,
  wholeName: (name) =>
    `Do you mean ${name}? To set it, type its whole name or pick it from the suggestions. Nothing has changed.`,
  nameTaken: (name) => `This dictionary already has a chapter ${name}. Choose another name.`,
  badDay: {
    unreadable: (typed) =>
      `I do not understand the date ${typed}. Write, for example, ${quoted('friday')}, ${quoted('12 March')} or ${quoted('in 2 weeks')}. Nothing has changed.`,
    past: (typed) => `${typed} has already passed. Choose a day to come. Nothing has changed.`,
    tooFar: (typed) => `${typed} is over ${DUE_YEARS_LIMIT} years away. Check the year. Nothing has changed.`,
  },
};

export const align: typeof fr.align = {
  offer: (missing) => `Your dictionary still has ${entries(missing)} that the file lacks.`,
  button: 'Match the file',
  question: '**Make this dictionary match the file?** You will have 24 hours to undo it.',
  corrections: (size) => `✏️ ${count(size, 'word')} to correct, with everyone's progress kept:`,
  removals: (size) => `🗑️ ${entries(size)} to remove:`,
  fileName: 'changes.txt',
  done: (corrected, removed) =>
    `✅ The dictionary matches the file: ${count(corrected, 'word')} corrected, ${entries(removed)} removed.`,
  nothingLeft: 'This dictionary already matches the file: there is nothing to remove.',
  notImported: (link) =>
    `Some words of this file have left the dictionary since, so I did nothing. Send it again with ${link('dico importer')} ${link.option('dico importer remplacer', 'True')}.`,
  gone: (link) =>
    `I no longer have this file as I read it: I keep only your last one, for ${UPLOAD_MINUTES} minutes at most. Send it again with ${link('dico importer')} ${link.option('dico importer remplacer', 'True')}, and this button will be back.`,
};

const from = (line: number, lines: number): string =>
  lines === 1 ? `line ${line}` : `${count(lines, 'line')} from line ${line} on`;

export const files: typeof fr.files = {
  unchanged: 'Nothing was changed.',
  refusals: {
    tooLarge: `This file is over ${FILE_BYTES_LIMIT / 2 ** 20} MiB: split it into several files. A backup or an Anki package may weigh ${PACKAGE_BYTES_LIMIT / 2 ** 20} MiB: export the package without its media.`,
    downloadFailed: "I couldn't download this file. Send it again.",
    empty: 'I found no line to read. Check that it is the right file, and that it was saved.',
    tooManyRows: `This file has over ${number(ROW_LIMIT)} lines. Split it into several files.`,
    tooMuchText: `This file has over ${number(IMPORT_CHARACTER_LIMIT)} characters of text. Split it into several files.`,
    tooSlow: 'This file takes too long to read. Split it into several files, or save it as CSV.',
    readerDied:
      'The reading stopped: this file is probably too heavy once opened. Split it into several files, or save it as CSV.',
    readerBroken:
      "I couldn't read your file, and the fault is mine. Try again in a moment. If it goes on, tell whoever hosts the bot.",
    hugeWorkbook: `This workbook is too large once opened, or has over ${COLUMN_LIMIT} columns. Save the sheet you need as CSV.`,
    damagedWorkbook: 'This workbook is damaged. Open it again, then save it as .xlsx or CSV.',
    hugePackage: 'This Anki package is too large once opened. Export its subdecks one at a time.',
    damagedPackage: 'This Anki package is damaged. Export it again from Anki.',
    damagedBackup: 'This backup is damaged or incomplete. Send the whole zip, as you received it, or export it again.',
    unzippedBackup: 'This file is one piece of a backup. Send the whole zip, without unzipping it.',
    tooManyAnswers: `This backup has more than ${number(BACKUP_ANSWER_LIMIT)} answers. Send the zips that you received one by one.`,
    hugeBackup: `This backup has more than the ${number(MEMBER_CHARACTER_LIMIT)} characters that a member may hold. Trim the dictionary, then export it again.`,
    newerBackup: "This backup comes from a later version of Besace. Ask the bot's host to update it.",
    noJsonPairs: 'This JSON gives its words no translation. Write it like `{"chat": "cat"}`.',
  },
  refusalsAtLine: {
    noSeparator: (line) =>
      `I see only one column, from line ${line} on. Separate the columns with a semicolon or a tab.`,
    ambiguousSeparator: (line) =>
      `From line ${line} on, the separator could be the comma or the semicolon. Add a first line that says \`sep=;\` or \`sep=,\`.`,
    invalidBackup: (line) =>
      `In this backup, line ${line} of \`entries.jsonl\` is malformed, or repeats a word. Correct it, or send the zip as you received it.`,
    invalidJson: (line) => `This JSON is malformed on line ${line}. Check its quotes and commas.`,
  },
  unsupported: {
    pdf: "I can't read PDFs. Copy its text into a spreadsheet, and send a CSV or .xlsx file.",
    picture: "I can't read pictures. Send a CSV, .xlsx or text file.",
    otherSpreadsheet: "I can't read this kind of workbook. Save it as .xlsx with no password, or as CSV.",
    document: "I can't read this kind of document. Copy its lines into a spreadsheet, and send a CSV or .xlsx file.",
    archive: 'This is an archive. Unpack it, and send the file inside.',
    binary: "This file isn't text. Send a CSV, .xlsx or text file.",
  },
  notices: {
    title: (line, lines) => `I took ${from(line, lines)} for a title.`,
    extraColumns: (line, lines) => `I left out the extra columns on ${from(line, lines)}.`,
  },
  header: (line) => `I took line ${line} for the column names.`,
  otherSheets: (sheets, names) =>
    `I didn't read the ${plural(sheets, 'sheet', 'sheets')} ${names}: import ${plural(sheets, 'it', 'them')} separately if you need to.`,
  atLine: (line, cause) => `Line ${line}: ${cause}`,
  moreLines: (lines) => `… and ${count(lines, 'more line')}.`,
  reportName: 'lines-to-check.txt',
  cellError: 'a cell shows an error, or a formula with no result',
  decimalComma: 'a comma may be a decimal one; separate the columns with semicolons',
};

const sourceOf = (columns: string): string => (/^(?:notes?)?$/i.test(columns) ? '' : ` (${columns})`);

export const transfer: typeof fr.transfer = {
  pasteTitle: 'Import words',
  pasteLabel: 'Paste your lines',
  pasteHint: (limit) => `On each line: a word, a tab or a semicolon, its translation. ${limit} characters at most.`,
  pasteCut: (limit) =>
    `⚠️ The form stops at ${limit} characters, so I left out the last line, which was probably cut. Import the rest, or send a file.`,
  pasteChapter: 'Chapter',
  pastedName: 'lines.txt',
  confirmPublished: (name, followers, size) =>
    `⚠️ ${name} is published, with ${count(followers, 'follower')}. Import ${entries(size)} into it, for the whole server to read at once?`,
  newChapters: (size, names) => `📑 ${count(size, 'new chapter')}: ${names}`,
  hideNew: (size) => `Import with ${plural(size, 'this chapter', 'these chapters')} hidden`,
  staysHidden: (size, names) => `🙈 Except those of ${names}, which ${plural(size, 'stays', 'stay')} hidden.`,
  revealed: (size) =>
    `⚠️ **${count(size, 'hidden word')} will become visible**: the file takes ${plural(size, 'it out of its', 'them out of their')} chapter.`,
  concealed: (size) => `⚠️ ${count(size, 'visible word')} will go into a hidden chapter.`,
  hidden: (link, _size, names) => `🙈 Hidden: ${names}. That is set in ${link('dico chapitre')}.`,
  willReplace: "The words that are already there will take the file's translation.",
  notesToo: (columns) => `Their notes${sourceOf(columns)} will be readable too, like this one:`,
  replacesReading: 'The words of the previous reading will be taken out.',
  importElsewhere: (link) =>
    `To keep them to yourself, import them into another dictionary, which ${link('dico ouvrir')} can create.`,
  imported: (added, replaced, kept) =>
    `📥 **Import done**: ${entries(added)} added${replaced > 0 ? `, ${number(replaced)} replaced` : ''}${kept > 0 ? `, ${number(kept)} already there` : ''}.`,
  differing: (link, differing) =>
    `For ${count(differing, 'word')} that you already had, I kept your translation, note and chapter. To take the file's, run it again with ${link.option('dico importer remplacer', 'True')}.`,
  spared: (keys) => `I left alone ${count(keys, 'word')} that you have changed or deleted since.`,
  cleared: (keys) => `${entries(keys)} lost a note or a chapter, which the file leaves empty.`,
  grown: '📦 I enlarged your dictionary to fit it all.',
  progress: (scheduled, suspended) =>
    `🧠 **Progress brought in**: ${count(scheduled, 'card with its due date', 'cards with their due dates')}${suspended > 0 ? `, ${number(suspended)} set aside` : ''}.`,
  progressLasts: '“Undo” does not take imported progress back from words that you already had.',
  progressKept: (link, cards) =>
    `For ${count(cards, 'card')}, I kept your progress. To take the file's, run it again with ${link.option('dico importer remplacer', 'True')}.`,
  answers: (answers) => `📈 ${count(answers, 'answer')} added back to your figures.`,
  answersLeftOut: `I left out its history of answers, as you would have more than ${number(MEMBER_ANSWER_LIMIT)}.`,
  fromBackup: 'This is a Besace backup.',
  nothingUsable: 'No line could be imported. Correct them, then try again.',
  overwritten: (others) => `Replaced translations${others > 0 ? ' (the first few)' : ''}:`,
  preview: 'The first words, as I read them:',
  column: (position, name) => (name ? `column ${position} (${name})` : `column ${position}`),
  columns: (key, value) => `Word: ${key}. Translation: ${value}.`,
  groups: 'headings, sheets or decks',
  unnamed: (sample) => `“${sample}”`,
  notes: (notes, columns) => `${count(notes, 'note')}${sourceOf(columns)}`,
  chapters: (chapters, names) => `${count(chapters, 'chapter')}: ${names}`,
  leftOut: (columns) => `Columns left out: ${columns}`,
  media: (pictures, sounds) =>
    `I keep neither pictures nor sounds: ${[pictures > 0 && `${count(pictures, 'card')} had a picture`, sounds > 0 && `${count(sounds, 'card')} had a sound`].filter(Boolean).join(', ')}.`,
  dashes: "These look like a verb's forms, so I turned the commas into dashes: all three will be needed.",
  cutNotes: (notes) => `${count(notes, 'note')} cut to ${number(NOTE_LIMIT)} characters.`,
  cutChapters: (names) => `${count(names, 'chapter name')} cut to ${CHAPTER_NAME_LIMIT} characters.`,
  inTwoChapters: (keys) => `${count(keys, 'word')} came in several chapters: I kept the first.`,
  twoLines: 'One line for the word, the next for the translation.',
  noHeader: 'No header row.',
  encoding: (name) => `I read this file as “${name}”: check the accents.`,
  joined: (meanings) =>
    `${count(meanings, 'line')} gave another translation of the same word: I kept them all, one after another.`,
  check: (reason) => `⚠️ **Check the reading**: ${reason}.`,
  doubts: {
    otherSeparator: () => 'another separator would fit as well',
    wholeLines: (line) => `some words look like whole lines, as on line ${line}`,
    separatorLeft: (line) => `a separator remains in the translation on line ${line}`,
    tagsLeft: (line) => `HTML tags remain in the text, from line ${line} on`,
    largerSheet: () => 'another sheet has more rows, and “Misread?” lets you pick it',
    manySkipped: () => 'I skipped many lines',
    otherColumns: () => 'other columns would fit as well',
    fewKeys: () => 'a few words share all the translations, as categories would',
    maybeHeader: (line) => `line ${line}, which I took for a word, may be a header`,
    maybeEntry: (line) => `line ${line}, which I took for a header, may be a word to import`,
  },
  skipped: (lines) => `⚠️ ${count(lines, 'line')} skipped:`,
  causes: {
    emptyKey: 'no word',
    emptyValue: 'no translation',
    longKey: `word over ${KEY_LIMIT} characters`,
    longValue: `translation over ${number(VALUE_LIMIT)} characters`,
    decimalComma: files.decimalComma,
    onlyMedia: 'the question or the answer is in a picture or a sound',
    notText: "the translation isn't text",
    cellError: files.cellError,
    outsideListing: 'before DEBUT or after FIN',
    outsideTable: 'outside the table',
  },
  keyColumn: 'key',
  valueColumn: 'value',
  noteColumn: 'Note',
  chapterColumn: 'Chapter',
  exported: (size) => `📤 ${entries(size)} exported.`,
  notExported: (notes, chapters) =>
    `This format leaves out ${[notes && 'the notes', chapters && 'the chapters'].filter(Boolean).join(' and ')}. To keep them, choose xlsx or csv.`,
  inParts: 'It comes in several files, and each can be imported by itself.',
  exportHints: {
    csv: (link) => `Open it in Excel or LibreOffice, or bring it back with ${link('dico importer')}.`,
    xlsx: (link) => `Edit it in your spreadsheet, then bring it back with ${link('dico importer')}.`,
    anki: () => 'In Anki: File, then Import.',
    json: (link) => `You can bring it back with ${link('dico importer')}.`,
    texte: () => 'This format is meant for reading. For an exact copy, choose csv.',
    sauvegarde: (link) =>
      `It holds your progress and your answers too. To restore it all, give the zip as it is to ${link('dico importer')}.`,
  },
  nothingToExport: 'This dictionary is empty: there is nothing to export.',
};

const SIGNS = new Map([
  ['\t', 'tab'],
  [';', 'semicolon'],
  [',', 'comma'],
  ['  ', 'several spaces'],
  [' ', 'first space'],
]);

export const misread: typeof fr.misread = {
  open: 'Misread?',
  title: (entries, skipped) =>
    entries === 0
      ? '🔎 **Preview**: no word with these settings. Try another.'
      : `🔎 **Preview**: ${count(entries, 'word')}${skipped > 0 ? `, ${count(skipped, 'line')} skipped` : ''}`,
  detailed: 'With its note or its chapter:',
  sheet: (name) => `Sheet: ${name}`,
  menus: {
    sheet: 'Sheet',
    keyColumn: "The word's column",
    valueColumns: "The translation's column",
    noteColumns: "The note's columns",
    chapterColumn: "The chapter's column",
    separator: 'Separator',
    encoding: 'Encoding',
  },
  uses: {
    keyColumn: (column) => `Word: ${column}`,
    valueColumns: (column) => `Translation: ${column}`,
    noteColumns: (column) => `Note: ${column}`,
    chapterColumn: (column) => `Chapter: ${column}`,
  },
  noChapter: 'Chapter: none',
  separator: (sign) => `Separator: ${SIGNS.get(sign) ?? `“word${sign}meaning”`}`,
  typeOne: 'Type another separator…',
  typeLabel: 'What separates the word from the translation',
  typeHint: 'For example ## or //',
  encoding: (name) => `Encoding: ${name}`,
  switches: {
    header: 'Header',
    twoLines: 'Over 2 lines',
    continuation: 'Run-on lines',
    html: 'HTML',
    dashes: 'Dashes',
  },
  apply: 'Apply',
  replaces: '“Apply” replaces this import, except what you have changed since.',
  imports: '“Apply” imports your file with these settings.',
  keptUntil: (when) => `Your file expires ${when}.`,
  gone: (link) =>
    `I no longer have this file: I keep only your last one, for ${UPLOAD_MINUTES} minutes at most, and forget it if I restart. Send it again with ${link('dico importer')}. If you have already imported it wrongly, undo that import first.`,
};
