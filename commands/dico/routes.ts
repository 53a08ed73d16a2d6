import { z } from 'zod';
import { SORTS } from '../../src/dictionary/listing.ts';
import { GRADES } from '../../src/dictionary/revision/schedule.ts';
import { ID, NUMBER, route } from '../../src/discord/route.ts';

// Each names its dictionary, so a button acts on the one that it was drawn for, whichever is open now.

export const routes = {
  add: route('dico-add', { dictionaryId: ID }),
  pick: route('dico-pick', { dictionaryId: ID }),
  edit: route('dico-edit', { dictionaryId: ID, entryId: ID }),
  save: route('dico-save', { dictionaryId: ID, entryId: ID }),
  remove: route('dico-remove', { dictionaryId: ID, entryId: ID }),
  copy: route('dico-copy', { snippetId: ID }),
  list: route('dico-list', { dictionaryId: ID, sort: z.enum(SORTS), page: NUMBER }),
  search: route('dico-search', { dictionaryId: ID, snippetId: ID, page: NUMBER }),
  empty: route('dico-empty', { dictionaryId: ID }),
  undo: route('dico-undo', { dictionaryId: ID, revision: NUMBER }),
  history: route('dico-history', { dictionaryId: ID }),
  paste: route('dico-paste', { dictionaryId: ID, existing: z.enum(['keep', 'replace']) }),
  inspect: route('dico-inspect', {}),
  open: route('dico-open', { dictionaryId: ID }),
  askName: route('dico-ask-name', { dictionaryId: ID }),
  rename: route('dico-rename', { dictionaryId: ID }),
  askDeletion: route('dico-ask-deletion', { dictionaryId: ID }),
  delete: route('dico-delete', { dictionaryId: ID }),
  sit: route('dico-sit', { dictionaryId: ID, side: z.enum(['key', 'value']) }),
  answer: route('dico-answer', {
    dictionaryId: ID,
    sittingId: ID,
    step: NUMBER,
    response: z.enum([...GRADES, 'reveal', 'stop']),
  }),
};
