// Fills a member's open dictionary with notes and chapters, for the tests of revision, lists and the quiz.

import { Calendar } from '../../src/core/time.ts';
import { importEntries } from '../../src/dictionary/import.ts';
import { indexEntry, type Entry } from '../../src/dictionary/rules.ts';
import type { Member } from '../support/member.ts';
import { startWorld, type World } from '../support/world.ts';

/** mot0 = sens0, with the note « exemple0 », in the chapter at that index. */
export const wordsIn = (chapters: string[]): Entry[] =>
  chapters.map((chapter, index) => ({ key: `mot${index}`, value: `sens${index}`, note: `exemple${index}`, chapter }));

/** Adds these entries, or replaces those that have their keys. */
export function save({ store, now }: World, { id }: Member, entries: Entry[]) {
  const context = { db: store.reader, write: store.write, now, calendar: new Calendar('UTC') };
  return importEntries(context, { ownerId: id }, entries.map(indexEntry), true);
}

/** Alice owns a dictionary named Cours. */
export async function withCourse(entries: Entry[]) {
  const world = await startWorld();
  const { alice, bob, eve } = world.trio;
  await alice.run('dico ouvrir', { nom: 'Cours' });
  await save(world, alice, entries);
  return { world, alice, bob, eve };
}

export async function chaptersSuggested(member: Member, command: string, others = {}, typed = '') {
  return (await member.complete(command, 'chapitre', typed, others)).choices.map(({ name }) => name);
}
