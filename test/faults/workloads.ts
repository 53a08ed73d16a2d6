// What the members of a crowd do. Each workload is a few steps, and an audit of what the bot kept of them.

import assert from 'node:assert/strict';
import type { LoopbackDiscord, Message } from '../../playground/discord/index.ts';
import { withStore } from '../../src/core/db/open.ts';
import type { WholeDatabase } from '../../src/core/db/store.ts';
import { openAsIs } from '../../src/operations/inspection.ts';
import type { TournamentState } from '../../src/tournaments/rules.ts';
import type { TableState } from '../../src/war/table.ts';
import { eventually, move } from '../support/faults.ts';
import { buttons, Member, offers, read } from '../support/member.ts';
import { resultsOf, write } from '../support/quiz.ts';
import { entriesOf, purseIn, pursesOf, put } from '../support/steps.ts';

type Step = readonly [act: () => Promise<string>, confirmation: RegExp];

export interface Workload {
  readonly steps: readonly Step[];
  /** Checks that nothing is half done and that the members can go on. Gives the number of steps that took effect. */
  audit(db: WholeDatabase): Promise<number>;
}

export function purchases(discord: LoopbackDiscord, guild?: string): Workload {
  const buyer = new Member(discord, 'Buyer', { guild });
  const buy = async () => (await buyer.run('shop', { objet: 'Anneau cabossé' })).text;
  return {
    steps: Array.from({ length: 5 }, () => [buy, /Item ajouté au sac/]),
    async audit() {
      const { text } = await buyer.run('sac');
      const rings = text.match(/Anneau/g)?.length ?? 0;
      assert.equal(purseIn(text), 20 - 2 * rings);
      return rings;
    },
  };
}

const WORDS_PER_FILE = 200;

export function imports(discord: LoopbackDiscord, guild?: string): Workload {
  const importer = new Member(discord, 'Importer', { guild });
  const files = ['a', 'b', 'c'].map((letter) =>
    Array.from({ length: WORDS_PER_FILE }, (_, index) => [`${letter}${index}`, `sens de ${letter}${index}`] as const),
  );
  async function send(words: (typeof files)[number]) {
    const fichier = discord.upload('words.json', JSON.stringify(Object.fromEntries(words)));
    return (await importer.run('dico importer', { fichier })).text;
  }
  return {
    steps: files.map((words) => [() => send(words), /Import terminé/]),
    async audit() {
      const kept = await entriesOf(importer);
      const whole = Math.floor(Object.keys(kept).length / WORDS_PER_FILE);
      assert.deepEqual(kept, Object.fromEntries(files.slice(0, whole).flat()));
      return whole;
    },
  };
}

/** How many of a staked game's steps led to this state. */
function stepsIn({ stage, outcome }: TableState) {
  if (stage.kind !== 'classic') return 1;
  return 2 + stage.played.filter(Boolean).length + Number(outcome !== undefined);
}

export function stakedGame(discord: LoopbackDiscord, guild?: string): Workload {
  const [host, guest] = [new Member(discord, 'Host', { guild }), new Member(discord, 'Guest', { guild })];
  let message: Message;
  async function challenge() {
    const answer = await host.run('bataille', { adversaire: guest, mise: 5 });
    if (!answer.private) message = answer.message;
    return answer.text;
  }
  const pressing = (member: Member, label: string, shown: RegExp): Step => [
    () => move(member, message, label, shown),
    shown,
  ];
  const steps: Step[] = [
    [challenge, /Host défie/],
    pressing(guest, 'Accepter', /On attend Host et Guest/),
    pressing(host, 'Jouer', /On attend Guest/),
    pressing(guest, 'Jouer', /Pli 1/),
    pressing(guest, 'Abandonner', /Guest abandonne/),
  ];
  return {
    steps,
    async audit(db) {
      const row = await db.selectFrom('game_tables').select('state').where('host_id', '=', host.id).executeTakeFirst();
      const done = row ? stepsIn(JSON.parse(row.state)) : 0;
      if (!message) {
        await eventually(async () => assert.deepEqual(await pursesOf(host, guest), [20, 20]));
        return Math.min(done, 1);
      }
      assert.ok(done > 0, 'A challenge was posted, and is lost.');
      await eventually(() => assert.match(read(message), steps[done - 1]![1]));
      for (const [act] of steps.slice(done)) await act();
      assert.deepEqual(await pursesOf(host, guest), [25, 15]);
      return done;
    },
  };
}

/** No opponent of the first floor falls in one round to an empty bag, so two cards can always be played. */
export function descent(discord: LoopbackDiscord, guild?: string): Workload {
  const diver = new Member(discord, 'Diver', { guild });
  let message: Message;
  async function goDown() {
    const card = await diver.run('aventure');
    if (!offers((message = card.message), /Descendre|Reprendre/)) return card.text;
    return move(diver, message, offers(message, 'Reprendre') ? 'Reprendre' : 'Descendre', /Étage 1/);
  }
  const play = (round: number): Step => {
    const told = new RegExp(`Manche ${round} : \\S+ .*contre`);
    return [() => move(diver, message, buttons(message)[0]!.label, told), told];
  };
  return {
    steps: [[goDown, /Étage 1/], play(1), play(2)],
    async audit(db) {
      const row = await db.selectFrom('dungeon_days').selectAll().where('member_id', '=', diver.id).executeTakeFirst();
      if (!row) return 0;
      const rounds: number = JSON.parse(row.state!).descent.duel.last?.round ?? 0;
      assert.match(await goDown(), rounds > 0 ? play(rounds)[1] : /Manche 1 : un coup/);
      assert.equal(row.descents, 1);
      return 1 + rounds;
    },
  };
}

let servers = 0n;

/** A channel has one quiz at a time, so each has a server of its own, on the same shard as `beside`. */
export function quiz(discord: LoopbackDiscord, beside: string, databaseUrl: string): Workload {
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
  /** A quiz only pays after five questions, which would take 20 seconds, so Cy is given four more wrong answers. */
  function addAnswers() {
    return withStore(openAsIs(databaseUrl), async ({ db }) => {
      const { id } = await db
        .selectFrom('quizzes')
        .select('id')
        .where('host_id', '=', host.id)
        .executeTakeFirstOrThrow();
      const wrong = {
        quiz_id: id,
        member_id: players[2]!.id,
        choice: null,
        verdict: 'wrong',
        differences: '',
      } as const;
      const rows = [1, 2, 3, 4].map((position) => ({ ...wrong, position }));
      await db
        .insertInto('quiz_answers')
        .values(rows)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    });
  }
  async function stop() {
    // This connection is the test's own, so it waits out a restart of the database and is no setback for the bot.
    await eventually(addAnswers);
    return move(host, message, 'Arrêter', /Quiz arrêté/);
  }
  const steps: Workload['steps'] = [
    [async () => (await put(host, 'chat', 'cat')).text, /chat/],
    [open, /Proposé par Host/],
    [() => move(host, message, 'Lancer', /Question 1/), /Question 1/],
    ...players.map(
      (player, index) =>
        [async () => (await write(player, message, index < 2 ? 'cat' : 'dog')).text, /enregistrée/] as const,
    ),
    [stop, /Quiz arrêté/],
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
        .where('position', '=', 0)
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
