import assert from 'node:assert/strict';
import type { LoopbackDiscord, Message } from '../../playground/discord/index.ts';
import type { WholeDatabase } from '../../src/core/db/store.ts';
import type { TournamentState } from '../../src/tournaments/rules.ts';
import { Member, offers, read } from '../support/member.ts';
import { pursesOf } from '../support/steps.ts';
import { eventually, move } from './patience.ts';
import type { Workload } from './workloads.ts';

const PLAY = 'Jouer mon match';
const STEPS_TO_START = 5;

/** Three pay 10 po. Cy beats Ben, then Ada, who had the bye: each gives up. */
export function tournament(discord: LoopbackDiscord, guild?: string): Workload {
  const [ada, ben, cy] = [
    new Member(discord, 'Ada', { guild }),
    new Member(discord, 'Ben', { guild }),
    new Member(discord, 'Cy', { guild }),
  ];
  const losers = [ben, ada];
  let bracket: Message;

  async function open() {
    const answer = await ada.run('tournoi', { entree: 10 });
    if (!answer.private) bracket = answer.message;
    return answer.text;
  }
  const come = async (member: Member) => (await member.press(bracket, PLAY)).text;
  /** It is found in the channel, since the answer to the press may have been lost. */
  const runningTable = () =>
    [...discord.messages.values()].findLast(
      (message) => message.interaction_metadata?.user.id === cy.id && offers(message, 'Abandonner'),
    );
  const giveUp = (loser: Member) => move(loser, runningTable()!, 'Abandonner', /abandonne/);

  const steps: Workload['steps'] = [
    [open, /Organisé par Ada/],
    ...[ada, ben, cy].map((player, index) => {
      const shown = new RegExp(`Participants : ${index + 1} `);
      return [() => move(player, bracket, 'Participer', shown), shown] as const;
    }),
    [() => move(ada, bracket, 'Lancer', /Demi-finales/), /Demi-finales/],
    ...losers.flatMap((loser): Workload['steps'] => [
      [() => come(loser), /C'est noté/],
      [() => come(cy), /Match de tournoi/],
      [() => giveUp(loser), /abandonne/],
    ]),
  ];

  async function stored(db: WholeDatabase) {
    const row = await db.selectFrom('tournaments').select('state').where('host_id', '=', ada.id).executeTakeFirst();
    const state: TournamentState | undefined = row && JSON.parse(row.state);
    return { state, matches: state?.rounds.map((round) => round.at(-1)!) ?? [] };
  }

  /** A match whose table was never posted starts over, so the tables tell what was done. */
  async function stepsDone(db: WholeDatabase) {
    const { state, matches } = await stored(db);
    if (matches.length === 0) return state ? 1 + state.entrants.length : 0;
    const tables = await db.selectFrom('game_tables').select('id').where('guest_id', '=', cy.id).execute();
    const decided = matches.filter(({ result }) => result).length;
    const begun = tables.length > decided ? 2 : Number(!state!.ending && matches.at(-1)!.came[0] !== null);
    return STEPS_TO_START + 3 * decided + begun;
  }

  async function finishMatch(db: WholeDatabase, round: number, loser: Member) {
    // The channel catches up: it shows a table under way if, and only if, a match waits for one.
    await eventually(async () =>
      assert.equal(
        runningTable() !== undefined,
        (await stored(db)).matches.some(({ tableId }) => tableId),
      ),
    );
    const { result, tableId } = (await stored(db)).matches[round]!;
    if (result) return;
    if (!tableId) for (const member of [loser, cy]) await come(member);
    assert.match(await giveUp(loser), /abandonne/);
  }

  return {
    steps,
    async audit(db) {
      const done = await stepsDone(db);
      if (!bracket) return done;
      assert.ok(done > 0, 'A lobby was posted, and is lost.');
      await eventually(() => assert.match(read(bracket), steps[Math.min(done, STEPS_TO_START) - 1]![1]));
      for (const [act, confirmation] of steps.slice(done, STEPS_TO_START)) assert.match(await act(), confirmation);
      for (const [round, loser] of losers.entries()) await finishMatch(db, round, loser);
      assert.deepEqual(await pursesOf(ada, ben, cy), [19, 10, 31]);
      return done;
    },
  };
}
