// The simulated class against the real bot, with the router's guard against double taps on.
import { expect, onTestFinished, test, vi } from 'vitest';
import { Classmates } from '../../playground/site/classmates.ts';
import { PATIENTLY } from '../support/faults.ts';
import { startClass } from '../support/scenes.ts';

test('a pupil who joins as the first question shows still has their answer counted', async () => {
  const { world, hana, quiz } = await startClass({ mode: 'choix' }, { settings: { DOUBLE_TAP_MS: '500' } });
  const classmates = new Classmates(world.discord, undefined, { least: 1000, most: 1000 });
  const random = vi.spyOn(Math, 'random');
  onTestFinished(() => {
    random.mockRestore();
    classmates.dismiss();
  });
  classmates.call();
  // They draw their thinking time as they see the lobby, and then see the question at their next look.
  await expect.poll(() => random.mock.calls.length, { ...PATIENTLY, interval: 5 }).toBeGreaterThanOrEqual(20);
  await hana.press(quiz, 'Lancer');

  const answers = () => world.store.reader.selectFrom('quiz_answers').select('member_id').execute();
  await expect.poll(answers, PATIENTLY).toHaveLength(20);
  await world.bot.idle();
});
