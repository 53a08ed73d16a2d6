import type { Member } from '../character/character-rules.ts';
import { characterFor, moveGold } from '../character/character-service.ts';
import { erasedToday } from '../character/earning-service.ts';
import { withRealm } from '../character/realm-service.ts';
import { RIGHT_ANSWERS_PER_COIN } from '../limits/learning.ts';
import type { WriteContext } from '../storage/context.ts';
import type { StudyTallyRow } from '../storage/schema.ts';
import type { Lock } from '../storage/store.ts';
import { saveTally, talliesOf } from './tally-store.ts';

/** Only the answer that may earn a coin locks a purse, so a class does not wait for the server's games. */
export function isOneShort({ answers }: StudyTallyRow): boolean {
  return answers + 1 >= RIGHT_ANSWERS_PER_COIN;
}

export function purseLocks({ realm_id, learner_id }: StudyTallyRow): Lock[] {
  return [{ shared: `realm:${realm_id}` }, `character:${realm_id}:${learner_id}`];
}

/** Counts a right answer, and says whether it earned a coin. `locked` lists the realms whose purse is locked. */
export async function countRightAnswer(
  context: WriteContext,
  member: Member,
  realmId: string,
  locked: readonly string[],
): Promise<boolean> {
  const { tx, now, calendar } = context;
  const day = calendar.dayOf(now);
  const stored = (await talliesOf(tx, member.id)).find(({ realm_id }) => realm_id === realmId);
  const paid = stored?.day === day ? stored.paid : 0;
  const tally = { learner_id: member.id, realm_id: realmId, answers: stored?.answers ?? 0, day, paid };
  if (!isOneShort(tally) || !locked.includes(realmId)) {
    await saveTally(tx, { ...tally, answers: tally.answers + 1 });
    return false;
  }
  return withRealm(context, { id: realmId, isServer: true }, async (inRealm) => {
    const earns = paid < inRealm.realm.settings.studyGold && !(await erasedToday(context, member.id));
    await saveTally(tx, { ...tally, answers: tally.answers + 1 - RIGHT_ANSWERS_PER_COIN, paid: paid + Number(earns) });
    if (earns) await moveGold(inRealm, await characterFor(inRealm, member), { amount: 1, reason: 'study' });
    return earns;
  });
}
