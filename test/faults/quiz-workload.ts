import assert from 'node:assert/strict';
import type { LoopbackDiscord, Message } from '../../playground/discord/index.ts';
import { Member, offers, read } from '../support/member.ts';
import { resultsOf, write } from '../support/quiz.ts';
import { pursesOf, put } from '../support/steps.ts';
import { eventually, move } from './patience.ts';
import type { Workload } from './workloads.ts';

let servers = 0n;

/** A channel has one quiz at a time, so each has a server of its own, on the same shard as `beside`. */
export function quiz(discord: LoopbackDiscord, beside = discord.guilds[0]!): Workload {
  const guild = String(BigInt(beside) + 16n * ++servers);
  discord.addGuild(guild);
  const host = new Member(discord, 'Host', { guild });
  const players = ['Ada', 'Ben', 'Cy'].map((name) => new Member(discord, name, { guild }));
  let message: Message;
  async function open() {
    const answer = await host.run('quiz', { dico: 'Mon dico', mode: 'ecrit', secondes: 120 });
    if (!answer.private) message = answer.message;
    return answer.text;
  }
  const steps: Workload['steps'] = [
    [async () => (await put(host, 'chat', 'cat')).text, /chat/],
    [open, /Proposé par Host/],
    [() => move(host, message, 'Lancer', /Question 1/), /Question 1/],
    ...players.map(
      (player, index) =>
        [async () => (await write(player, message, index < 2 ? 'cat' : 'dog')).text, /enregistrée/] as const,
    ),
    [() => move(host, message, 'Arrêter', /Quiz arrêté/), /Quiz arrêté/],
  ];
  return {
    steps,
    async audit(db) {
      const find = () => db.selectFrom('quizzes').selectAll().where('host_id', '=', host.id).executeTakeFirst();
      const row = await find();
      const list = await db.selectFrom('dictionaries').select('id').where('owner_id', '=', host.id).execute();
      const answers = await db
        .selectFrom('quiz_answers')
        .select('member_id')
        .where('quiz_id', '=', row?.id ?? '')
        .execute();
      const done =
        list.length +
        (row ? 1 : 0) +
        (message && row?.stage !== 'lobby' ? 1 : 0) +
        answers.length +
        (row?.ending === 'stopped' ? 1 : 0);
      if (message) {
        assert.ok(row, 'A lobby was posted, and is lost.');
        const next = { lobby: 'Lancer', question: 'Répondre', reveal: 'Arrêter', over: 'Résultats' }[row.stage];
        await eventually(() => assert.ok(offers(message, next), read(message)));
        for (const [act, confirmation] of steps.slice(done)) assert.match(await act(), confirmation);
        assert.deepEqual((await resultsOf(host, message)).slice(1), [
          ['Ada', '1', 'Juste'],
          ['Ben', '1', 'Juste'],
          ['Cy', '0', 'Faux'],
        ]);
        assert.deepEqual(await pursesOf(...players), [23, 23, 20]);
      } else if (row) await eventually(async () => assert.equal((await find())?.ending, 'lost'));
      discord.removeGuild(guild);
      return done;
    },
  };
}
