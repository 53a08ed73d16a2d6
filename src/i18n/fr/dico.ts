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
import { ago, count, number, plural, quoted } from './grammar.ts';

const entries = (size: number): string => count(size, 'entrée');
const capacityCommand = (link: Link, power: number): string =>
  `${link('dico capacite')} ${link.option('dico capacite puissance', power)}`;

export const dico = {
  entries,
  key: 'Clé',
  value: 'Valeur',
  edit: 'Modifier',
  remove: 'Supprimer',
  setAside: '💤 Carte mise de côté : aucune séance ne la demande.',
  bringBack: 'Remettre en révision',
  broughtBack: '🧠 Cette carte est de retour dans tes révisions.',
  addTitle: 'Ajouter au dico',
  editTitle: "Modifier l'entrée",
  messageCut: `Le message dépassait ${number(VALUE_LIMIT)} caractères : il a été coupé.`,
  messageWithoutText: "Ce message n'a pas de texte à ajouter. Choisis-en un qui en contient.",
  saved: {
    added: (slot: number) => `✅ Entrée ajoutée, case ${slot}.`,
    replaced: (slot: number) => `✏️ Entrée modifiée, case ${slot}.`,
    unchanged: (slot: number) => `Cette entrée est déjà là, case ${slot}.`,
  },
  formerly: 'Avant :',
  entryChanged: "⚠️ Cette entrée a changé : je ne l'ai pas supprimée. La voici à jour.",
  removed: (key: string) => `🗑️ ${key} n'est plus dans ton dico.`,
  absent: (key: string) => `${key} n'est pas dans ton dico.`,
  nearest: (keys: string) => `Clés les plus proches : ${keys}`,
  addHint: (link: Link) =>
    `Ajoute un mot avec ${link('dico ajouter')}, ou toute une liste avec ${link('dico importer')}.`,
  pick: 'Voir une entrée',
  contains: (key: string) => `**Oui**, ${key} est dans ton dico.`,
  lacks: (key: string) => `**Non**, ${key} n'est pas dans ton dico.`,
  slot: (slot: number) => `Case : ${slot}`,
  copy: 'Copier dans mon dico',
  copying: {
    mine: 'Ta valeur :',
    theirs: 'La valeur partagée :',
    replace: 'Remplacer la tienne par la valeur partagée ?',
  },
  shareGone: `Cette entrée ne peut plus être copiée : elle a été retirée, ou date de plus de ${SHARED_ENTRY_DAYS} jours. Recopie-la à la main.`,

  results: (total: number, text: string) => `🔎 ${count(total, 'résultat')} pour ${text}`,
  noResult: (text: string) => `Rien ne ressemble à ${text} dans ce dico. Essaie avec moins de lettres.`,
  searchGone: (link: Link) => `Cette recherche a expiré. Relance ${link('dico chercher')}.`,

  occupancy: (size: number, capacity: number) => `Cases prises : **${size} / ${capacity}**`,
  empty: 'Le tableau est vide.',
  full: 'Le tableau est plein.',
  freeSlots: (free: number) => `Il reste ${count(free, 'case libre', 'cases libres')}.`,
  resized: (capacity: number) => `Ton dico a maintenant ${count(capacity, 'case')}.`,
  moved: (moved: number) => `${entries(moved)} ${plural(moved, 'a', 'ont')} changé de case.`,
  confirmEmptying: (size: number) => `Vider ce dico et retirer ${entries(size)} ? Tu auras 24 heures pour annuler.`,
  emptied: (size: number) => `🧹 Dico vidé : ${count(size, 'entrée retirée', 'entrées retirées')}.`,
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
    remove: (removes: number) => `Retirer ${count(removes, 'entrée importée', 'entrées importées')}`,
    removeAgain: (what: string) => `Retirer de nouveau ${what}`,
    value: (value: string) => `valeur : ${value}`,
    among: (key: string) => `dont ${quoted(key)}`,
    confirm: (action: string) => `${action} ? Ce que tu as modifié depuis ne bougera pas.`,
  },
  undone: (restored: number) => `↩️ C'est annulé${restored > 1 ? `, pour ${entries(restored)}` : ''}.`,
  redone: (restored: number) => `↪️ C'est refait${restored > 1 ? `, pour ${entries(restored)}` : ''}.`,
  spared: (spared: number) =>
    `${count(spared, 'entrée modifiée depuis reste telle quelle', 'entrées modifiées depuis restent telles quelles')}.`,

  firstName: 'Mon dico',
  dictionaries: 'Tes dicos',
  isOpen: 'ouvert',
  pickDictionary: 'Voir un autre dico',
  open: 'Ouvrir',
  rename: 'Renommer',
  renameTitle: 'Renommer le dico',
  name: 'Nom',
  create: (name: string) => `➕ Créer : ${name}`,
  changed: {
    opened: '📖 Dico ouvert.',
    created: '📖 Nouveau dico créé et ouvert.',
    renamed: '✏️ Dico renommé.',
    deleted: '🗑️ Dico supprimé.',
  },
  confirmDeletion: (size: number) => `Supprimer ce dico (${entries(size)}) ? Tu auras 24 heures pour annuler.`,

  typed: 'Voici ton texte, pour ne pas le perdre :',
  invalid: {
    emptyKey: 'La clé est vide. Écris au moins un caractère visible.',
    emptyValue: 'La valeur est vide. Écris au moins un caractère visible.',
    longKey: `La clé dépasse ${KEY_LIMIT} caractères. Raccourcis-la.`,
    longValue: `La valeur dépasse ${number(VALUE_LIMIT)} caractères. Raccourcis-la, ou fais-en deux entrées.`,
  },

  noRoom: (needed: number, capacity: number) =>
    `**Le tableau associatif est complet** : il faudrait ${count(needed, 'case')}, et il en a ${number(capacity)}.`,
  enlarge: (link: Link, power: number) => `Agrandis-le avec ${capacityCommand(link, power)}.`,
  atLargest: (link: Link) =>
    `Un dico ne dépasse pas ${number(2 ** POWER_LIMIT)} cases : répartis tes mots avec ${link('dico ouvrir')}.`,
  tooSmall: (link: Link, size: number, power: number) =>
    `C'est trop petit pour tes ${entries(size)}. Supprimes-en, ou prends au moins ${capacityCommand(link, power)}.`,
  keyTaken: (key: string) => `La clé ${key} existe déjà. Choisis-en une autre, ou supprime d'abord celle-là.`,
  nameTaken: (name: string) => `Tu as déjà un dico nommé ${name}. Renomme-le, ou choisis un autre nom.`,
  refusals: {
    noDictionary: (link: Link) =>
      `Ce dico a été supprimé, ou n'est pas à toi. Retrouve les tiens avec ${link('dico etat')}.`,
    entryGone: (link: Link) => `Cette entrée n'existe plus. Tu peux la recréer avec ${link('dico ajouter')}.`,
    memberFull: (link: Link) =>
      `Tes dicos ne peuvent pas dépasser ${entries(MEMBER_ENTRY_LIMIT)} en tout. Sauvegardes-en un avec ${link('dico exporter')}, puis vide-le.`,
    overBudget: (link: Link) =>
      `Tes dicos ne peuvent pas dépasser ${MEMBER_CHARACTER_LIMIT / 1e6} millions de caractères en tout. Sauvegardes-en un avec ${link('dico exporter')}, puis vide-le.`,
    badPower: () => `La puissance est un entier de 0 à ${POWER_LIMIT}.`,
    badName: () => `Le nom d'un dico fait de 1 à ${NAME_LIMIT} caractères.`,
    tooManyDictionaries: (link: Link) =>
      `Tu as déjà ${DICTIONARY_LIMIT} dicos, le maximum. Supprimes-en un dans ${link('dico etat')}.`,
    lastDictionary: (link: Link) => `C'est ton seul dico. Pour repartir de zéro, utilise ${link('dico vider')}.`,
    nothingToUndo: (link: Link) =>
      `Il n'y a plus rien à annuler ici : c'est déjà fait, une autre lecture a remplacé cet import, ou les 24 heures sont passées. Tes changements récents sont dans ${link('dico etat')}.`,
    changedSince: (link: Link) =>
      `Tu as modifié ces mots depuis, alors je n'y touche pas. Tu peux les corriger dans ${link('dico voir')}.`,
    sittingOver: (link: Link) => `Cette séance est terminée. Lances-en une autre avec ${link('dico reviser')}.`,
  },
};
