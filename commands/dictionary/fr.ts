// What the dictionary feature says in French. en.ts must have the same shape.

import { ago, count, day, dayWithYear, number, plural, quoted } from '../../src/core/i18n/fr.ts';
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

const entries = (size: number): string => count(size, 'mot');
const nor = (norElsewhere: boolean): string => (norElsewhere ? ', ni dans tes autres listes' : '');
const capacityLink = (link: Link, power: number): string =>
  `${link('dico capacite')} ${link.option('dico capacite puissance', power)}`;

export const dico = {
  entries,
  key: 'Mot',
  value: 'Traduction',
  note: 'Note',
  noteHint: 'Un exemple ou une remarque, à lire avec la réponse.',
  chapter: 'Chapitre',
  edit: 'Modifier',
  remove: 'Supprimer',
  setAside: '💤 Mot mis de côté : aucune séance ne le demande.',
  setAsideOneWay: '💤 Mot mis de côté, dans un sens seulement.',
  bringBack: 'Remettre en révision',
  broughtBack: '🧠 Ce mot est de retour dans tes révisions.',
  addTitle: 'Ajouter au dico',
  editTitle: 'Modifier le mot',
  messageCut: `Le message dépassait ${number(VALUE_LIMIT)} caractères : il a été coupé.`,
  messageWithoutText: "Ce message n'a pas de texte à ajouter. Choisis-en un qui en contient.",
  unnamed: 'inconnu',
  saved: { added: '✅ Mot ajouté.', replaced: '✏️ Mot modifié.', unchanged: 'Ce mot est déjà là.' },
  formerly: 'Avant :',
  noNote: 'Sans note',
  noChapter: 'Sans chapitre',
  entryChanged: "⚠️ Ce mot a changé : je ne l'ai pas supprimé. Le voici à jour.",
  removed: (key: string) => `🗑️ ${key} n'est plus dans ton dico.`,
  absent: (key: string, norElsewhere = false) => `${key} n'est pas dans ton dico${nor(norElsewhere)}.`,
  nearest: (keys: string, list?: string) => `Mots les plus proches${list ? `, dans ${quoted(list)}` : ''} : ${keys}`,
  foundElsewhere: 'Trouvé dans une autre de tes listes :',
  add: 'Ajouter',
  wiktionary: 'Wiktionnaire',
  wordGone: (link: Link) => `Ce bouton a expiré. Ajoute le mot avec ${link('dico ajouter')}.`,
  addHint: (link: Link) =>
    `Ajoute un mot avec ${link('dico ajouter')}, ou toute une liste avec ${link('dico importer')}.`,
  followedHint: (link: Link) => `Les listes que tu suis sont dans ${link('listes')}.`,
  pick: 'Voir un mot',
  contains: (key: string) => `**Oui**, ${key} est dans ton dico.`,
  lacks: (key: string) => `**Non**, ${key} n'est pas dans ton dico.`,
  slot: (slot: number) => `Case : ${slot}`,
  slots: {
    words: { keys: 'Clés', values: 'Valeurs', free: 'libre' },
    firstFree: (slot: number) => `La prochaine clé prendra la première case libre : ${slot}.`,
    description: (first: number, last: number) =>
      `Le tableau des clés et celui des valeurs, côte à côte, de la case ${first} à la case ${last}.`,
  },
  copy: 'Copier dans mon dico',
  keptApart: (name: string, published: string) => `📖 Dans ${name}, et non dans ${quoted(published)}, qui est publié.`,
  copying: {
    mine: 'Ta traduction :',
    theirs: 'La traduction partagée :',
    replace: 'Remplacer la tienne par la traduction partagée ?',
  },
  shareGone: `Ce mot ne peut plus être copié : il a été retiré, ou date de plus de ${PUBLIC_TEXT_DAYS} jours. Recopie-le à la main.`,

  results: (total: number, text: string) => `🔎 ${count(total, 'résultat')} pour ${text}`,
  noResult: (text: string, norElsewhere = false) =>
    `Rien ne ressemble à ${text} dans ce dico${nor(norElsewhere)}. Essaie avec moins de lettres.`,
  searchGone: (link: Link) => `Cette recherche a expiré. Relance ${link('dico chercher')}.`,

  occupancy: (size: number, capacity: number) => `Cases prises : **${size} / ${capacity}**`,
  empty: 'Ce dico est vide.',
  full: 'Le tableau est plein.',
  resized: (capacity: number) => `Ton dico a maintenant ${count(capacity, 'case')}.`,
  moved: (moved: number) => `${entries(moved)} ${plural(moved, 'a', 'ont')} changé de case.`,
  confirmEmptying: (size: number) => `Vider ce dico et retirer ${entries(size)} ? Tu auras 24 heures pour annuler.`,
  emptied: (size: number) => `🧹 Dico vidé : ${count(size, 'mot retiré', 'mots retirés')}.`,
  alreadyEmpty: 'Ce dico est déjà vide.',

  undo: 'Annuler',
  redo: "Annuler l'annulation",
  history: {
    pick: 'Annuler un changement récent',
    ago,
    key: quoted,
    restoreDictionary: (name: string) => `Rétablir le dico ${quoted(name)}`,
    restore: (what: string, removes: number) =>
      `Rétablir ${what}${removes > 0 ? ` et retirer ${entries(removes)}` : ''}`,
    remove: (what: string) => `Retirer ${what}`,
    imported: (size: number) => count(size, 'mot importé', 'mots importés'),
    removeAgain: (what: string) => `Retirer de nouveau ${what}`,
    value: (value: string) => `traduction : ${value}`,
    note: (note: string) => (note ? `note : ${note}` : 'sans note'),
    chapter: (name: string) => (name ? `chapitre : ${name}` : 'sans chapitre'),
    among: (key: string) => `dont ${quoted(key)}`,
    confirm: (action: string) => `${action} ? Ce que tu as modifié depuis ne bougera pas.`,
  },
  undone: (restored: number) => `↩️ C'est annulé${restored > 1 ? `, pour ${entries(restored)}` : ''}.`,
  redone: (restored: number) => `↪️ C'est refait${restored > 1 ? `, pour ${entries(restored)}` : ''}.`,
  spared: (spared: number) => `Je n'ai pas touché à ${count(spared, 'mot modifié', 'mots modifiés')} depuis.`,

  firstName: 'Mon dico',
  dictionaries: 'Tes dicos',
  isOpen: 'ouvert',
  pickDictionary: 'Voir un autre dico',
  open: 'Ouvrir',
  rename: 'Renommer',
  renameTitle: 'Renommer le dico',
  name: 'Nom',
  create: (name: string) => `➕ Créer : ${name}`,
  openOrCreate: (typed: string) =>
    `Aucun de tes dicos ne s'appelle exactement ${typed}. Ouvrir l'un de ceux-ci, ou le créer ?`,
  openNamed: (name: string) => `Ouvrir ${quoted(name)}`,
  createNamed: (name: string) => `Créer ${quoted(name)}`,
  questionGone: (link: Link) => `Cette question a expiré. Relance ${link('dico ouvrir')}.`,
  changed: {
    opened: '📖 Dico ouvert.',
    created: '📖 Nouveau dico créé et ouvert.',
    renamed: '✏️ Dico renommé.',
    deleted: '🗑️ Dico supprimé.',
  },
  confirmDeletion: (size: number) => `Supprimer ce dico (${entries(size)}) ? Tu auras 24 heures pour annuler.`,

  typed: 'Voici ton texte, pour ne pas le perdre :',
  invalid: {
    longNote: `La note dépasse ${number(NOTE_LIMIT)} caractères. Raccourcis-la.`,
    longChapter: `Le nom du chapitre dépasse ${CHAPTER_NAME_LIMIT} caractères. Raccourcis-le.`,
    emptyKey: 'Le mot est vide. Écris au moins un caractère visible.',
    emptyValue: 'La traduction est vide. Écris au moins un caractère visible.',
    longKey: `Le mot dépasse ${KEY_LIMIT} caractères. Raccourcis-le.`,
    longValue: `La traduction dépasse ${number(VALUE_LIMIT)} caractères. Raccourcis-la, ou mets-en une partie dans la note.`,
  },

  noRoom: (needed: number, capacity: number) =>
    `**Le tableau associatif est complet** : il faudrait ${count(needed, 'case')}, et il en a ${number(capacity)}.`,
  enlarge: (link: Link, power: number) => `Agrandis-le avec ${capacityLink(link, power)}.`,
  atLargest: (link: Link) =>
    `Un dico ne dépasse pas ${number(2 ** POWER_LIMIT)} cases : répartis tes mots avec ${link('dico ouvrir')}.`,
  tooSmall: (link: Link, size: number, power: number) =>
    `C'est trop petit pour tes ${entries(size)}. Supprimes-en, ou prends au moins ${capacityLink(link, power)}.`,
  unknownChapter: (typed: string) => `Il n'y a pas de chapitre ${typed} ici. Choisis-en un parmi les suggestions.`,
  noChapters: "Ce dico n'a aucun chapitre. Relance la commande sans cette option, ou sur une autre liste.",
  unknownDictionary: (link: Link, typed: string) =>
    `Aucun de tes dicos ne s'appelle ${typed}. Choisis-en un parmi les suggestions, ou crée-le avec ${link('dico ouvrir')}.`,
  keyTaken: (key: string) => `Le mot ${key} existe déjà. Choisis-en un autre, ou supprime d'abord celui-là.`,
  nameTaken: (name: string) => `Tu as déjà un dico nommé ${name}. Renomme-le, ou choisis un autre nom.`,
  refusals: {
    noDictionary: (link: Link) =>
      `Ce dico a été supprimé, ou n'est pas à toi. Retrouve les tiens avec ${link('dico etat')}.`,
    allPublished: (link: Link) =>
      `Tes ${DICTIONARY_LIMIT} dicos sont tous publiés, et je ne peux pas en créer un de plus. Retires-en un de ses serveurs, ou supprimes-en un dans ${link('dico etat')}.`,
    entryGone: (link: Link) => `Ce mot n'existe plus. Tu peux le recréer avec ${link('dico ajouter')}.`,
    chapterGone: (link: Link) => `Ce chapitre n'existe plus. Retrouve les autres dans ${link('dico chapitre')}.`,
    badChapterName: () => `Le nom d'un chapitre fait de 1 à ${CHAPTER_NAME_LIMIT} caractères.`,
    memberFull: (link: Link) =>
      `Tes dicos ne peuvent pas dépasser ${entries(MEMBER_ENTRY_LIMIT)} en tout. Sauvegardes-en un avec ${link('dico exporter')}, puis vide-le.`,
    overBudget: (link: Link) =>
      `Tes dicos ne peuvent pas dépasser ${MEMBER_CHARACTER_LIMIT / 1e6} millions de caractères en tout. Sauvegardes-en un avec ${link('dico exporter')}, puis vide-le.`,
    tooManyChapters: (link: Link) =>
      `Un dico a ${CHAPTER_LIMIT} chapitres au plus. Choisis un chapitre qui existe déjà, ou crée un autre dico avec ${link('dico ouvrir')}.`,
    badPower: () => `La puissance est un entier de 0 à ${POWER_LIMIT}.`,
    badName: () => `Le nom d'un dico fait de 1 à ${DICTIONARY_NAME_LIMIT} caractères.`,
    tooManyDictionaries: (link: Link) =>
      `Tu as déjà ${DICTIONARY_LIMIT} dicos, le maximum. Supprimes-en un dans ${link('dico etat')}.`,
    lastDictionary: (link: Link) => `C'est ton seul dico. Pour repartir de zéro, utilise ${link('dico vider')}.`,
    nothingToUndo: (link: Link) =>
      `Il n'y a plus rien à annuler ici : c'est déjà fait, une autre lecture a remplacé cet import, ou les 24 heures sont passées. Tes changements récents sont dans ${link('dico etat')}.`,
    changedSince: (link: Link) =>
      `Tu as modifié ces mots depuis, alors je n'y touche pas. Tu peux les corriger dans ${link('dico voir')}.`,
    sessionOver: (link: Link) => `Cette séance est terminée. Lances-en une autre avec ${link('dico reviser')}.`,
  },
  help: (link: Link) => `Il reste privé, sauf si tu le publies.

${link('dico ajouter')} : note un mot
${link('dico importer')} : Excel, Quizlet, Anki
${link('dico voir')} : affiche un mot
${link('dico chercher')} : retrouve un mot
${link('dico liste')} : tous tes mots
${link('dico supprimer')} ou ${link('dico vider')}
${link('dico chapitre')} : tes chapitres
${link('dico ouvrir')} : change de dico
${link('dico etat')} : annule un changement
${link('dico exporter')} : emporte tout

Sur un message : Applications, puis ${quoted(link.menu('Ajouter au dico'))}.

-# Pour les curieux, chaque mot occupe une case d'un tableau : ${link('dico cases')}, ${link('dico hachage')}, ${link('dico contient')}, ${link('dico capacite')}.`,
};

/** /dico chapitre, and a chapter's state wherever it shows. */
export const chapters = {
  title: (all: number, hidden: number) =>
    `**${count(all, 'chapitre')}**${hidden > 0 ? `, dont ${count(hidden, 'masqué')}` : `, ${plural(all, 'visible', 'tous visibles')}`}`,
  none: (link: Link) =>
    `Ce dico n'a aucun chapitre. Importe un tableur qui a une colonne ${quoted('Chapitre')}, ou remplis l'option ${link.option('dico ajouter chapitre')} de ${link('dico ajouter')}. Les chapitres d'une liste que tu suis sont dans ${link('listes')}.`,
  loose: (size: number) => `Et ${entries(size)} sans chapitre.`,
  emptied: 'Un chapitre vide disparaît dès que tu le rends visible et sans date.',
  hidden: 'masqué',
  due: (due: string) => `pour le ${day(due)}`,
  isVisible: '👁️ **Visible** de tous ceux qui lisent ce dico.',
  isHidden: "🙈 **Masqué** : il n'existe que pour toi.",
  isDue: (due: string) => `📅 À savoir pour le **${dayWithYear(due)}**.`,
  isUndated: '📅 Sans date.',
  howTo: (link: Link) =>
    `Pour régler un chapitre : ${link('dico chapitre')} ${link.option('dico chapitre nom')}, avec ${link.option('dico chapitre visible')} ou ${link.option('dico chapitre pour')}.`,
  saved: "✅ C'est noté.",
  renamed: '✏️ Chapitre renommé. Pense à le renommer aussi dans ton tableur.',
  renameTitle: 'Renommer le chapitre',
  clearDay: 'Retirer la date',
  dayChoice: dayWithYear,
  // This comes back as the option's value, so `readDueDay` must understand it.
  noDay: 'Aucune date',
  whichOne: (link: Link) =>
    `Quel chapitre ? Relance la commande avec ${link.option('dico chapitre nom')}. Rien n'a changé.`,
  wholeName: (name: string) =>
    `Tu parles de ${name} ? Pour le régler, tape son nom entier ou choisis-le dans les suggestions. Rien n'a changé.`,
  nameTaken: (name: string) => `Ce dico a déjà un chapitre ${name}. Choisis un autre nom.`,
  badDay: {
    unreadable: (typed: string) =>
      `Je ne comprends pas la date ${typed}. Écris par exemple ${quoted('vendredi')}, ${quoted('12/03')} ou ${quoted('1er février')}. Rien n'a changé.`,
    past: (typed: string) => `${typed} est déjà passé. Choisis un jour à venir. Rien n'a changé.`,
    tooFar: (typed: string) => `${typed} est dans plus de ${DUE_YEARS_LIMIT} ans. Vérifie l'année. Rien n'a changé.`,
  },
};

/** « Aligner sur le fichier ». */
export const align = {
  offer: (missing: number) => `Ton dico a encore ${entries(missing)} que le fichier n'a pas.`,
  button: 'Aligner sur le fichier',
  question: '**Aligner ce dico sur le fichier ?** Tu auras 24 heures pour annuler.',
  corrections: (size: number) => `✏️ ${count(size, 'mot')} à corriger, sans que personne perde sa progression :`,
  removals: (size: number) => `🗑️ ${entries(size)} à retirer :`,
  fileName: 'alignement.txt',
  done: (corrected: number, removed: number) =>
    `✅ Dico aligné sur le fichier : ${count(corrected, 'mot corrigé', 'mots corrigés')}, ${count(removed, 'mot retiré', 'mots retirés')}.`,
  nothingLeft: "Ce dico est déjà aligné sur le fichier : il n'y a rien à retirer.",
  notImported: (link: Link) =>
    `Des mots de ce fichier ont quitté le dico depuis : je n'ai rien fait. Renvoie-le avec ${link('dico importer')} ${link.option('dico importer remplacer', 'True')}.`,
  gone: (link: Link) =>
    `Je n'ai plus ce fichier tel que je l'avais lu : je ne garde que ton dernier, ${UPLOAD_MINUTES} minutes au plus. Renvoie-le avec ${link('dico importer')} ${link.option('dico importer remplacer', 'True')}, et ce bouton reviendra.`,
};

const from = (line: number, lines: number): string =>
  lines === 1 ? `la ligne ${line}` : `${count(lines, 'ligne')} à partir de la ligne ${line}`;

/** What is said of any file that a member sends, whether a dictionary or a shop's catalogue. */
export const files = {
  unchanged: "Rien n'a été modifié.",
  refusals: {
    tooLarge: `Ce fichier dépasse ${FILE_BYTES_LIMIT / 2 ** 20} Mio : coupe-le en plusieurs fichiers. Une sauvegarde ou un paquet Anki peut peser ${PACKAGE_BYTES_LIMIT / 2 ** 20} Mio : exporte le paquet sans ses médias.`,
    downloadFailed: "Je n'ai pas réussi à télécharger ce fichier. Renvoie-le.",
    empty: "Je n'ai trouvé aucune ligne à lire. Vérifie que c'est le bon fichier, et qu'il est enregistré.",
    tooManyRows: `Ce fichier dépasse ${number(ROW_LIMIT)} lignes. Coupe-le en plusieurs fichiers.`,
    tooMuchText: `Ce fichier dépasse ${number(IMPORT_CHARACTER_LIMIT)} caractères de texte. Coupe-le en plusieurs fichiers.`,
    tooSlow: 'Ce fichier est trop long à lire. Coupe-le en plusieurs fichiers, ou enregistre-le en CSV.',
    readerDied:
      "La lecture s'est interrompue : ce fichier est sans doute trop lourd une fois ouvert. Coupe-le en plusieurs fichiers, ou enregistre-le en CSV.",
    readerBroken:
      "Je n'ai pas pu lire ton fichier, et cela vient de moi. Réessaie dans un instant. Si ça continue, préviens la personne qui héberge le bot.",
    hugeWorkbook: `Ce classeur est trop gros une fois ouvert, ou dépasse ${COLUMN_LIMIT} colonnes. Enregistre la feuille utile en CSV.`,
    damagedWorkbook: 'Ce classeur est abîmé. Rouvre-le, puis enregistre-le en .xlsx ou en CSV.',
    hugePackage: 'Ce paquet Anki est trop gros une fois ouvert. Exporte ses sous-paquets un par un.',
    damagedPackage: 'Ce paquet Anki est abîmé. Exporte-le de nouveau depuis Anki.',
    damagedBackup:
      "Cette sauvegarde est abîmée ou incomplète. Envoie le zip entier, tel que tu l'as reçu, ou exporte-la de nouveau.",
    unzippedBackup: "Ce fichier est un morceau d'une sauvegarde. Envoie le zip entier, sans le décompresser.",
    tooManyAnswers: `Cette sauvegarde dépasse ${number(BACKUP_ANSWER_LIMIT)} réponses. Envoie un par un les zips que tu as reçus.`,
    hugeBackup: `Cette sauvegarde dépasse les ${number(MEMBER_CHARACTER_LIMIT)} caractères qu'un membre peut garder. Allège le dico, puis exporte-le de nouveau.`,
    newerBackup:
      "Cette sauvegarde vient d'une version plus récente de Besace. Demande à l'hôte du bot de le mettre à jour.",
    noJsonPairs: 'Ce JSON ne donne pas de traduction à ses mots. Écris-le comme `{"chat": "cat"}`.',
  },
  refusalsAtLine: {
    noSeparator: (line: number) =>
      `Je ne vois qu'une colonne, dès la ligne ${line}. Sépare les colonnes par un point-virgule ou une tabulation.`,
    ambiguousSeparator: (line: number) =>
      `Dès la ligne ${line}, le séparateur peut être la virgule comme le point-virgule. Ajoute en tête une ligne \`sep=;\` ou \`sep=,\`.`,
    invalidBackup: (line: number) =>
      `Dans cette sauvegarde, la ligne ${line} de \`entries.jsonl\` est mal formée, ou répète un mot. Corrige-la, ou envoie le zip tel que tu l'as reçu.`,
    invalidJson: (line: number) => `Ce JSON est mal formé à la ligne ${line}. Vérifie les guillemets et les virgules.`,
  },
  unsupported: {
    pdf: 'Je ne lis pas les PDF. Copie son texte dans un tableur, et envoie un fichier CSV ou .xlsx.',
    picture: 'Je ne lis pas les images. Envoie un fichier CSV, .xlsx ou texte.',
    otherSpreadsheet: 'Je ne lis pas ce type de classeur. Enregistre-le en .xlsx sans mot de passe, ou en CSV.',
    document: 'Je ne lis pas ce type de document. Copie ses lignes dans un tableur, et envoie un fichier CSV ou .xlsx.',
    archive: "C'est une archive. Décompresse-la, et envoie le fichier qu'elle contient.",
    binary: "Ce fichier n'est pas du texte. Envoie un fichier CSV, .xlsx ou texte.",
  },
  notices: {
    title: (line: number, lines: number) => `J'ai pris ${from(line, lines)} pour un titre.`,
    extraColumns: (line: number, lines: number) => `J'ai laissé de côté les colonnes en plus sur ${from(line, lines)}.`,
  },
  header: (line: number) => `J'ai pris la ligne ${line} pour les noms des colonnes.`,
  otherSheets: (sheets: number, names: string) =>
    `Je n'ai pas lu ${plural(sheets, 'la feuille', 'les feuilles')} ${names} : ${plural(sheets, 'importe-la', 'importe-les')} à part s'il le faut.`,
  atLine: (line: number, cause: string) => `Ligne ${line} : ${cause}`,
  moreLines: (lines: number) => `… et ${count(lines, 'autre ligne', 'autres lignes')}.`,
  reportName: 'lignes-a-revoir.txt',
  cellError: 'une cellule affiche une erreur, ou une formule sans résultat',
  decimalComma: 'une virgule y est peut-être décimale ; sépare les colonnes par des points-virgules',
};

/** The columns that notes came from, unless that goes without saying. */
const sourceOf = (columns: string): string => (/^(?:notes?)?$/i.test(columns) ? '' : ` (${columns})`);

/** /dico importer and /dico exporter. */
export const transfer = {
  pasteTitle: 'Importer des mots',
  pasteLabel: 'Colle tes lignes',
  pasteHint: (limit: number) =>
    `Par ligne : un mot, une tabulation ou un point-virgule, sa traduction. ${limit} caractères au plus.`,
  pasteCut: (limit: number) =>
    `⚠️ Le formulaire s'arrête à ${limit} caractères : j'ai laissé la dernière ligne, sans doute coupée. Importe la suite, ou envoie un fichier.`,
  pasteChapter: 'Chapitre',
  pastedName: 'lignes.txt',
  confirmPublished: (name: string, followers: number, size: number) =>
    `⚠️ ${name} est publié, avec ${count(followers, 'abonné')}. Y importer ${entries(size)}, que tout le serveur pourra lire aussitôt ?`,
  newChapters: (size: number, names: string) =>
    `📑 ${count(size, 'nouveau chapitre', 'nouveaux chapitres')} : ${names}`,
  hideNew: (size: number) => `Importer en masquant ${plural(size, 'ce chapitre', 'ces chapitres')}`,
  staysHidden: (size: number, names: string) =>
    `🙈 Sauf ceux de ${names}, qui ${plural(size, 'reste masqué', 'restent masqués')}.`,
  revealed: (size: number) =>
    `⚠️ **${count(size, 'mot masqué deviendra visible', 'mots masqués deviendront visibles')}** : le fichier ${plural(size, 'le sort de son', 'les sort de leur')} chapitre.`,
  concealed: (size: number) =>
    `⚠️ ${count(size, 'mot visible passera', 'mots visibles passeront')} dans un chapitre masqué.`,
  hidden: (link: Link, size: number, names: string) =>
    `🙈 ${plural(size, 'Masqué')} : ${names}. Cela se règle dans ${link('dico chapitre')}.`,
  willReplace: 'Les mots déjà présents prendront la traduction du fichier.',
  notesToo: (columns: string) => `Leurs notes${sourceOf(columns)} seront lisibles aussi, comme celle-ci :`,
  replacesReading: 'Les mots de la lecture précédente en seront retirés.',
  importElsewhere: (link: Link) =>
    `Pour les garder pour toi, importe-les dans un autre dico, que ${link('dico ouvrir')} peut créer.`,
  imported: (added: number, replaced: number, kept: number) =>
    `📥 **Import terminé** : ${count(added, 'mot ajouté', 'mots ajoutés')}${replaced > 0 ? `, ${count(replaced, 'remplacé')}` : ''}${kept > 0 ? `, ${count(kept, 'déjà présent')}` : ''}.`,
  differing: (link: Link, differing: number) =>
    `Pour ${count(differing, 'mot déjà présent', 'mots déjà présents')}, j'ai gardé ta traduction, ta note et ton chapitre. Pour prendre ceux du fichier, relance avec ${link.option('dico importer remplacer', 'True')}.`,
  spared: (keys: number) =>
    `Je n'ai pas touché à ${count(keys, 'mot modifié ou supprimé', 'mots modifiés ou supprimés')} depuis.`,
  cleared: (keys: number) =>
    `${count(keys, 'mot a perdu sa note ou son chapitre', 'mots ont perdu leur note ou leur chapitre')}, que le fichier laisse vide.`,
  grown: "📦 J'ai agrandi ton dico pour tout y faire tenir.",
  progress: (scheduled: number, suspended: number) =>
    `🧠 **Progression reprise** : ${count(scheduled, 'carte avec sa date de révision', 'cartes avec leur date de révision')}${suspended > 0 ? `, ${count(suspended, 'mise de côté', 'mises de côté')}` : ''}.`,
  progressLasts: `${quoted('Annuler')} ne retire pas la progression importée sur les mots que tu avais déjà.`,
  progressKept: (link: Link, cards: number) =>
    `Pour ${count(cards, 'carte')}, j'ai gardé ta progression. Pour prendre celle du fichier, relance avec ${link.option('dico importer remplacer', 'True')}.`,
  answers: (answers: number) => `📈 ${count(answers, 'réponse reprise', 'réponses reprises')} dans tes statistiques.`,
  answersLeftOut: `Je n'ai pas repris l'historique de ses réponses : tu en aurais plus de ${number(MEMBER_ANSWER_LIMIT)}.`,
  fromBackup: "C'est une sauvegarde de Besace.",
  nothingUsable: "Aucune ligne n'a pu être importée. Corrige-les, puis recommence.",
  overwritten: (others: number) => `Traductions remplacées${others > 0 ? ' (les premières)' : ''} :`,
  preview: 'Les premiers mots, tels que je les ai lus :',
  column: (position: number, name?: string) => (name ? `colonne ${position} (${name})` : `colonne ${position}`),
  columns: (key: string, value: string) => `Mot : ${key}. Traduction : ${value}.`,
  groups: 'titres, feuilles ou paquets',
  unnamed: (sample: string) => quoted(sample),
  notes: (notes: number, columns: string) => `${count(notes, 'note')}${sourceOf(columns)}`,
  chapters: (chapters: number, names: string) => `${count(chapters, 'chapitre')} : ${names}`,
  leftOut: (columns: string) => `Colonnes laissées de côté : ${columns}`,
  media: (pictures: number, sounds: number) =>
    `Je ne garde ni images ni sons : ${[pictures > 0 && `${count(pictures, 'carte avait', 'cartes avaient')} une image`, sounds > 0 && `${count(sounds, 'carte avait', 'cartes avaient')} un son`].filter(Boolean).join(', ')}.`,
  dashes: "J'ai cru voir les formes d'un verbe, et remplacé les virgules par des tirets : il faudra donner les trois.",
  cutNotes: (notes: number) => `${count(notes, 'note coupée', 'notes coupées')} à ${number(NOTE_LIMIT)} caractères.`,
  cutChapters: (names: number) =>
    `${count(names, 'nom de chapitre coupé', 'noms de chapitre coupés')} à ${CHAPTER_NAME_LIMIT} caractères.`,
  inTwoChapters: (keys: number) =>
    `${count(keys, 'mot venait', 'mots venaient')} dans plusieurs chapitres : j'ai gardé le premier.`,
  twoLines: 'Une ligne pour le mot, la suivante pour la traduction.',
  noHeader: "Pas de ligne d'en-tête.",
  encoding: (name: string) => `J'ai lu ce fichier en « ${name} » : vérifie les accents.`,
  joined: (meanings: number) =>
    `${count(meanings, 'ligne donnait', 'lignes donnaient')} une autre traduction d'un même mot : j'ai tout gardé, à la suite.`,
  check: (reason: string) => `⚠️ **Vérifie la lecture** : ${reason}.`,
  doubts: {
    otherSeparator: () => 'un autre séparateur irait aussi bien',
    wholeLines: (line: number) => `des mots ressemblent à des lignes entières, comme à la ligne ${line}`,
    separatorLeft: (line: number) => `un séparateur reste dans la traduction de la ligne ${line}`,
    tagsLeft: (line: number) => `des balises HTML restent dans le texte, dès la ligne ${line}`,
    largerSheet: () => `une autre feuille a plus de lignes, et ${quoted('Mal lu ?')} permet de la choisir`,
    manySkipped: () => "j'ai ignoré beaucoup de lignes",
    otherColumns: () => "d'autres colonnes iraient aussi bien",
    fewKeys: () => 'quelques mots se partagent toutes les traductions, comme des catégories',
    maybeHeader: (line: number) => `la ligne ${line}, que j'ai prise pour un mot, est peut-être un en-tête`,
    maybeEntry: (line: number) => `la ligne ${line}, que j'ai prise pour un en-tête, est peut-être un mot à importer`,
  },
  skipped: (lines: number) => `⚠️ ${count(lines, 'ligne ignorée', 'lignes ignorées')} :`,
  causes: {
    emptyKey: 'pas de mot',
    emptyValue: 'pas de traduction',
    longKey: `mot de plus de ${KEY_LIMIT} caractères`,
    longValue: `traduction de plus de ${number(VALUE_LIMIT)} caractères`,
    decimalComma: files.decimalComma,
    onlyMedia: 'la question ou la réponse tient dans une image ou un son',
    notText: "la traduction n'est pas du texte",
    cellError: files.cellError,
    outsideListing: 'avant DEBUT ou après FIN',
    outsideTable: 'hors du tableau',
  },
  // These four head the columns of an exported file, and an import recognises them.
  keyColumn: 'clé',
  valueColumn: 'valeur',
  noteColumn: 'Note',
  chapterColumn: 'Chapitre',
  exported: (size: number) => `📤 ${count(size, 'mot exporté', 'mots exportés')}.`,
  notExported: (notes: boolean, chapters: boolean) =>
    `Ce format laisse de côté ${[notes && 'les notes', chapters && 'les chapitres'].filter(Boolean).join(' et ')}. Pour les garder, choisis xlsx ou csv.`,
  inParts: "Le dico tient en plusieurs fichiers, et chacun s'importe à part.",
  exportHints: {
    csv: (link: Link) => `Ouvre-le dans Excel ou LibreOffice, ou reprends-le avec ${link('dico importer')}.`,
    xlsx: (link: Link) => `Modifie-le dans ton tableur, puis reprends-le avec ${link('dico importer')}.`,
    anki: () => 'Dans Anki : Fichier, puis Importer.',
    json: (link: Link) => `Tu peux le reprendre avec ${link('dico importer')}.`,
    texte: () => 'Ce format est fait pour être lu. Pour une copie exacte, préfère csv.',
    sauvegarde: (link: Link) =>
      `Ta progression et tes réponses y sont aussi. Pour tout restaurer, donne le zip tel quel à ${link('dico importer')}.`,
  },
  nothingToExport: "Ce dico est vide : il n'y a rien à exporter.",
};

const SIGNS = new Map([
  ['\t', 'tabulation'],
  [';', 'point-virgule'],
  [',', 'virgule'],
  ['  ', 'plusieurs espaces'],
  [' ', 'première espace'],
]);

/** The panel in which a member says how to read their file. */
export const misread = {
  open: 'Mal lu ?',
  title: (entries: number, skipped: number) =>
    entries === 0
      ? '🔎 **Aperçu** : aucun mot avec ces réglages. Essaie-en un autre.'
      : `🔎 **Aperçu** : ${count(entries, 'mot')}${skipped > 0 ? `, ${count(skipped, 'ligne ignorée', 'lignes ignorées')}` : ''}`,
  detailed: 'Avec sa note ou son chapitre :',
  sheet: (name: string) => `Feuille : ${name}`,
  menus: {
    sheet: 'Feuille',
    keyColumn: 'Colonne du mot',
    valueColumns: 'Colonne de la traduction',
    noteColumns: 'Colonnes de la note',
    chapterColumn: 'Colonne du chapitre',
    separator: 'Séparateur',
    encoding: 'Encodage',
  },
  uses: {
    keyColumn: (column: string) => `Mot : ${column}`,
    valueColumns: (column: string) => `Traduction : ${column}`,
    noteColumns: (column: string) => `Note : ${column}`,
    chapterColumn: (column: string) => `Chapitre : ${column}`,
  },
  noChapter: 'Chapitre : aucun',
  separator: (sign: string) => `Séparateur : ${SIGNS.get(sign) ?? quoted(`mot${sign}sens`)}`,
  typeOne: 'Taper un autre séparateur…',
  typeLabel: 'Ce qui sépare le mot de la traduction',
  typeHint: 'Par exemple ## ou //',
  encoding: (name: string) => `Encodage : ${name}`,
  switches: {
    header: 'En-tête',
    twoLines: 'Sur 2 lignes',
    continuation: 'Lignes de suite',
    html: 'HTML',
    dashes: 'Tirets',
  },
  apply: 'Appliquer',
  replaces: `${quoted('Appliquer')} remplace cet import, sauf ce que tu as modifié depuis.`,
  imports: `${quoted('Appliquer')} importe ton fichier avec ces réglages.`,
  keptUntil: (when: string) => `Ton fichier expire ${when}.`,
  gone: (link: Link) =>
    `Je n'ai plus ce fichier : je ne garde que ton dernier, ${UPLOAD_MINUTES} minutes au plus, et je l'oublie si je redémarre. Renvoie-le avec ${link('dico importer')}. Si tu l'as déjà importé de travers, annule d'abord cet import.`,
};
