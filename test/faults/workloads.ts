import assert from 'node:assert/strict';
import type { LoopbackDiscord, Message } from '../../playground/discord/index.ts';
import type { WholeDatabase } from '../../src/core/db/store.ts';
import type { TableState } from '../../src/war/table.ts';
import { Member, read } from '../support/member.ts';
import { entriesOf, purseIn, pursesOf } from '../support/steps.ts';
import { eventually, move } from './patience.ts';

// Newcomers who each do a few things in order, and can tell afterwards whether what the bot kept is right.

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
