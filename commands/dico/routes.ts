import { z } from 'zod';
import { SORTS } from '../../src/dictionary/listing-service.ts';
import { ID, NUMBER, route } from '../../src/discord/route.ts';
import { PRESSES } from '../../src/learning/response-service.ts';

const STEP = { dictionaryId: ID, sittingId: ID, step: NUMBER };

// Each names its dictionary, so a button acts on the one that it was drawn for, whichever is open now.

export const routes = {
  add: route('dico-add', { dictionaryId: ID }),
  pick: route('dico-pick', { dictionaryId: ID }),
  edit: route('dico-edit', { dictionaryId: ID, entryId: ID }),
  save: route('dico-save', { dictionaryId: ID, entryId: ID }),
  /** `shown` is the digest of the entry that the card showed. */
  remove: route('dico-remove', { dictionaryId: ID, entryId: ID, shown: ID }),
  bringBack: route('dico-bring-back', { dictionaryId: ID, entryId: ID }),
  copy: route('dico-copy', { textId: ID }),
  copyOver: route('dico-copy-over', { dictionaryId: ID, textId: ID }),
  list: route('dico-list', { dictionaryId: ID, sort: z.enum(SORTS), page: NUMBER }),
  search: route('dico-search', { dictionaryId: ID, textId: ID, page: NUMBER }),
  empty: route('dico-empty', { dictionaryId: ID }),
  undo: route('dico-undo', { dictionaryId: ID, revision: NUMBER }),
  confirmUndo: route('dico-undo-confirm', { dictionaryId: ID, revision: NUMBER }),
  history: route('dico-history', { dictionaryId: ID }),
  paste: route('dico-paste', { dictionaryId: ID, existing: z.enum(['keep', 'replace']) }),
  inspect: route('dico-inspect', {}),
  open: route('dico-open', { dictionaryId: ID }),
  askName: route('dico-ask-name', { dictionaryId: ID }),
  rename: route('dico-rename', { dictionaryId: ID }),
  askDeletion: route('dico-ask-deletion', { dictionaryId: ID }),
  delete: route('dico-delete', { dictionaryId: ID }),
  deleteAgain: route('dico-delete-again', { dictionaryId: ID, revision: NUMBER }),
  sit: route('dico-sit', { dictionaryId: ID, side: z.enum(['key', 'value']) }),
  more: route('dico-more', { dictionaryId: ID, side: z.enum(['key', 'value']) }),
  answer: route('dico-answer', { ...STEP, response: z.enum(PRESSES) }),
  choose: route('dico-choose', { ...STEP, choice: NUMBER }),
  type: route('dico-type', STEP),
  typed: route('dico-typed', STEP),
  correct: route('dico-correct', STEP),
  corrected: route('dico-corrected', { ...STEP, entryId: ID }),
};
