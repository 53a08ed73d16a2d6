import type { Gesture, LoopbackDiscord } from '../../playground/discord/index.ts';
import type { Database } from '../../src/storage/store.ts';
import { answerTo, type Answer } from '../answers.ts';

const PENDING = 'le résultat est en attente';

/** What a member believes. With `silence`, Discord itself told them that it failed. */
export type Told = 'served' | 'pending' | 'refused' | 'silence';

export interface Heard extends Answer {
  readonly told: Told;
}

/** Whether the database shows that a request was carried out. */
export type Evidence = (db: Database) => boolean | Promise<boolean>;

/** Notes what members are told, to compare it with the database once the bot has stopped. */
export class Witness {
  /** Requests of any kind with no answer within three seconds. */
  silences = 0;
  readonly #discord: LoopbackDiscord;
  readonly #writes: { told: Told; evidence: Evidence }[] = [];

  constructor(discord: LoopbackDiscord) {
    this.#discord = discord;
  }

  /** A request that would change something comes with its `evidence`. */
  async ask(gesture: Gesture, expected: string, evidence?: Evidence): Promise<Heard> {
    const answer = await answerTo(this.#discord, gesture);
    const told = toldBy(answer, expected);
    if (told === 'silence') this.silences++;
    if (evidence) this.#writes.push({ told, evidence });
    return { ...answer, told };
  }

  /** How many were carried out for a member who was told that they had failed. */
  async audit(db: Database): Promise<number> {
    let unannounced = 0;
    for (const { told, evidence } of this.#writes) {
      const isDone = await evidence(db);
      if (told === 'served' && !isDone) throw new Error('A member was told of a change that the database lacks');
      if (isDone && (told === 'refused' || told === 'silence')) unannounced++;
    }
    return unannounced;
  }
}

function toldBy({ text }: Answer, expected: string): Told {
  if (text === undefined) return 'silence';
  if (text.includes(expected)) return 'served';
  return text.includes(PENDING) ? 'pending' : 'refused';
}

/** For a member who moves gold once. */
export function inLedger({ actor }: Gesture, reason: 'gift' | 'daily'): Evidence {
  return async (db) => {
    const lines = db.selectFrom('ledger').select('id').where('realm_id', '=', actor.guildId);
    return Boolean(await lines.where('member_id', '=', actor.user.id).where('reason', '=', reason).executeTakeFirst());
  };
}
