import { expect, onTestFinished, test, vi } from 'vitest';
import { isPrivate } from '../../playground/discord/index.ts';
import { Classmates } from '../../playground/site/classmates.ts';
import { findQuestion } from '../../src/quiz/store.ts';
import { PATIENTLY } from '../faults/patience.ts';
import { resultsOf } from '../support/quiz.ts';
import { startClass } from './quiz-steps.ts';

test.for(['choix', 'ecrit'])("the playground's simulated class plays a quiz in mode %s", async (mode) => {
  const { world, hana, quiz } = await startClass({ mode });
  const { reader } = world.store;
  const classmates = new Classmates(
    world.discord,
    async (id, position) => {
      const question = (await findQuestion(reader, id, position))!;
      return { choice: question.right_choice, text: question.answers[0]! };
    },
    { least: 0, most: 0 },
  );
  // Every pupil then knows the word.
  vi.spyOn(Math, 'random').mockReturnValue(0);
  onTestFinished(() => {
    vi.restoreAllMocks();
    classmates.dismiss();
  });
  const rowsOf = (table: 'quiz_players' | 'quiz_answers') => () =>
    reader.selectFrom(table).select('member_id').execute();
  expect([classmates.call(), classmates.call()]).toEqual([true, true]);
  await expect.poll(rowsOf('quiz_players'), PATIENTLY).toHaveLength(20);
  await world.bot.idle();
  await hana.press(quiz, 'Lancer');
  await expect.poll(rowsOf('quiz_answers'), PATIENTLY).toHaveLength(20);
  await world.bot.idle();
  await hana.press(quiz, 'Arrêter');
  expect((await resultsOf(hana, quiz)).slice(1).map(([, points]) => points)).toEqual(Array(20).fill('1'));

  const theirs = () =>
    [...world.discord.messages.values()].filter(
      (each) => isPrivate(each) && each.interaction_metadata?.user.id !== hana.id,
    );
  await expect.poll(theirs, PATIENTLY).toEqual([]);
  expect(classmates.call()).toBe(false);
});
