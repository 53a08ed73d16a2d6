import { setTimeout as sleep } from 'node:timers/promises';
import { flatten, textsOf, useComponent } from '../../playground/discord/index.ts';
import { duel } from '../../src/i18n/fr/duel.ts';
import { actorOf, Asker, click } from '../asking.ts';
import { CARD } from '../workloads.ts';
import type { Load } from './load.ts';

const OUTAGE_MS = 35_000;
/** The duel's first round ends this long after it is dealt, which falls in the outage at either size. */
const MOVE_SECONDS = 5;
const FROZEN_AFTER_MS = 3000;
/** Time for the bot to look at its deadlines twice, and for late writes to land. */
const RECOVERY_MS = 2500;

export const outage: Load = {
  name: 'PostgreSQL stops answering',
  engine: 'postgres',
  env: { GAME_TIMEOUT_SECONDS: String(MOVE_SECONDS) },
  async prepare({ discord, server, scale, ask, fault }) {
    const [host, guest] = [actorOf(0), actorOf(1)];
    const table = await new Asker(discord).open(host, 'bataille', { adversaire: guest.user, mode: 'duel' }, 'Duel');
    await ask(click(guest, table, /^Accepter$/), '**Manche 1**');
    const cards = flatten(table.components).flatMap((each) =>
      each.type === 2 && CARD.test(each.label ?? '') ? (each.custom_id ?? []) : [],
    );
    const [hostCard, guestCard] = [cards.at(0), cards.at(-1)];
    if (!hostCard || !guestCard) throw new Error('The duel shows no card');
    const moves = [useComponent(host, table, hostCard), useComponent(guest, table, guestCard)];
    await sleep(FROZEN_AFTER_MS);

    async function frozen(): Promise<void> {
      server.freeze();
      await sleep(OUTAGE_MS * scale);
      server.thaw();
    }
    /** The fighters come back, and must find their first round still to play. */
    async function recovery(): Promise<void> {
      await sleep(RECOVERY_MS);
      for (const move of moves) await ask(move, 'Duel');
      const shown = textsOf(table).join('\n');
      if (shown.includes(duel.absent('').slice(0, -1))) fault('The duel was played for its absent fighters');
      else if (!shown.includes('Manche 1 :')) fault(`The fighters could not play their round:\n${shown}`);
    }
    return { phases: { frozen, recovery } };
  },
};
