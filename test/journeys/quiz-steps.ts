import { answer, fill, openLobby } from '../support/quiz.ts';
import { offers, type Member } from '../support/member.ts';
import { startWorld, type WorldOptions } from '../support/world.ts';

/** Past any question's time, and any reveal's. One `pass` takes one step, since the next runs from when it is shown. */
export const STEP_MS = 150_000;

/** Hana hosts, and is no manager. */
export async function startClass(options: Parameters<Member['run']>[1] = {}, worldOptions: WorldOptions = {}) {
  const world = await startWorld(worldOptions);
  const hana = world.member('Hana');
  await fill(hana);
  const quiz = await openLobby(hana, options);

  /** Plays the open question, and goes past its reveal. */
  async function round(right: Member[], wrong: Member[] = []) {
    for (const player of right) await answer(player, quiz);
    for (const player of wrong) await answer(player, quiz, false);
    // The bot's own timer may have closed it already, if everyone has answered.
    await world.pass(0);
    if (offers(quiz, 'Passer')) await world.pass(STEP_MS);
    await world.pass(STEP_MS);
  }
  return { world, hana, ...world.trio, quiz, round };
}
