import { z } from 'zod';
import type { Actor } from '../../playground/discord/index.ts';
import { POWER_LIMIT } from '../../src/limits/dictionary.ts';
import type { Database } from '../../src/storage/store.ts';
import { messagesOf } from '../answers.ts';
import { actorOf, click, command } from '../asking.ts';
import { SCHOOL } from '../population.ts';
import { markOf, type Upload } from './files.ts';
import type { Stage } from './load.ts';

const exportPart = z.object({
  dictionaries: z.array(z.object({ entries: z.array(z.unknown()).default([]) })).default([]),
});

/** A member with an empty dictionary of the largest capacity, who fills it, exports it and erases it. */
export class Importer {
  readonly #stage: Stage;
  readonly #actor: Actor;
  readonly #dictionaryId: string;
  readonly #exported: Uint8Array[] = [];
  /** The marks as they stood, once the erasure has taken them away. */
  #erasedMarks: string[] | undefined;

  static async join(stage: Stage, rank = 0): Promise<Importer> {
    const actor = actorOf(SCHOOL.members + rank);
    await stage.ask(
      command(stage.discord, actor, 'dico capacite', { puissance: POWER_LIMIT }),
      'Ton dico a maintenant',
    );
    const owned = stage.db.selectFrom('dictionaries').select('id').where('owner_id', '=', actor.user.id);
    return new Importer(stage, actor, (await owned.executeTakeFirstOrThrow()).id);
  }

  private constructor(stage: Stage, actor: Actor, dictionaryId: string) {
    this.#stage = stage;
    this.#actor = actor;
    this.#dictionaryId = dictionaryId;
  }

  /** With no `round`, the file is one that must be refused. */
  async send({ name, bytes }: Upload, expected: string, round?: number): Promise<void> {
    const { discord, ask } = this.#stage;
    const values = { fichier: discord.upload(name, bytes), remplacer: true };
    const isImported = async (db: Database): Promise<boolean> =>
      (this.#erasedMarks ?? (await this.#marks(db))).includes(markOf(round ?? NaN));
    await ask(
      command(discord, this.#actor, 'dico importer', values),
      expected,
      round === undefined ? undefined : isImported,
    );
  }

  async export(): Promise<void> {
    const { discord, ask } = this.#stage;
    const { exchange } = await ask(command(discord, this.#actor, 'donnees exporter'), 'Voici tout ce que je sais');
    const files = messagesOf(exchange).flatMap(({ attachments }) => attachments);
    this.#exported.push(...files.flatMap(({ id }) => discord.chat.files.get(id) ?? []));
  }

  checkExport(words: number): void {
    const parts = this.#exported.map((bytes) => exportPart.parse(JSON.parse(Buffer.from(bytes).toString())));
    const found = parts.flatMap(({ dictionaries }) => dictionaries.flatMap(({ entries }) => entries)).length;
    if (found !== words) this.#stage.fault(`The export holds ${found} entries of ${words}`);
    this.#stage.note('export, MB', this.#exported.reduce((sum, { length }) => sum + length, 0) / 1e6);
  }

  async erase(): Promise<void> {
    const { discord, db, ask } = this.#stage;
    const { told, exchange } = await ask(command(discord, this.#actor, 'donnees supprimer'), 'Effacer toutes');
    if (told !== 'served' || !exchange.message) return;
    this.#erasedMarks = await this.#marks(db);
    await ask(click(this.#actor, exchange.message, /^Confirmer$/), 'Tes données sont effacées', (after) =>
      this.#isGone(after),
    );
  }

  async #marks(db: Database): Promise<string[]> {
    const entries = db.selectFrom('entries').select('identity').where('dictionary_id', '=', this.#dictionaryId);
    return (await entries.where('identity', 'like', 'envoi %').execute()).map(({ identity }) => identity);
  }

  async #isGone(db: Database): Promise<boolean> {
    for (const table of ['entries', 'undo_steps'] as const) {
      const left = db.selectFrom(table).select('identity').where('dictionary_id', '=', this.#dictionaryId);
      if (await left.limit(1).executeTakeFirst()) return false;
    }
    return true;
  }
}
