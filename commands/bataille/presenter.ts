import { canAttachFiles } from '../../src/discord/people.ts';
import type { ClickRequest, Request } from '../../src/discord/request.ts';
import { picture, type View } from '../../src/discord/view.ts';
import { TEXTS } from '../../src/i18n/index.ts';
import type { Logger } from '../../src/operations/log.ts';
import { Painter } from '../../src/pictures/painter.ts';
import type { Context } from '../../src/storage/context.ts';
import { recordDrawings, type Drawing, type Token } from '../../src/war/tables/display.ts';
import { findTable } from '../../src/war/tables/store.ts';
import { memberIdOf, type Table } from '../../src/war/tables/table.ts';
import { sceneOf } from './views/scenes.ts';
import { tableView } from './views/table.ts';

function tokenOf({ interaction, context }: Request): Token {
  return { value: interaction.token, issuedAt: context.now };
}

/** Draws each table's message, one edit at a time, and keeps note of the version that it shows. */
export class Presenter {
  readonly #log: Logger;
  readonly #painter = new Painter();
  readonly #queues = new Map<string, Promise<unknown>>();
  /** Saved in batches, since losing one only costs a needless redraw. */
  readonly #unsaved = new Map<string, Drawing>();

  constructor(log: Logger) {
    this.#log = log;
  }

  /** Answers with a new table's message. This is the only drawing that notifies anyone. */
  post(request: Request, table: Table): Promise<void> {
    return this.inTurn(table, async () => {
      const view = await this.render(table, canAttachFiles(request.interaction));
      const guestId = memberIdOf(table.players[1]);
      return { table, messageId: await request.respond.publicly({ ...view, notifies: guestId ? [guestId] : [] }) };
    });
  }

  /** Answers a click by redrawing its table. */
  async update(request: ClickRequest, clicked: Table): Promise<void> {
    const { interaction, context, respond } = request;
    // Two edits in flight can land in either order, so a click that finds one waits, then draws the latest state.
    const mustWait = this.#queues.has(clicked.id);
    if (mustWait) await respond.defer();
    return this.inTurn(clicked, async () => {
      const table = (mustWait && (await findTable(context.db, clicked.place.id, clicked.id))) || clicked;
      await respond.inPlace(await this.render(table, canAttachFiles(interaction)));
      return { table, messageId: interaction.message.id, token: tokenOf(request) };
    });
  }

  /** Whether a drawing is under way, or done but not saved: the stored row then says too little. */
  isBusy({ id }: Table): boolean {
    return this.#queues.has(id) || this.#unsaved.has(id);
  }

  async inTurn({ id }: Table, draw: () => Promise<Drawing>): Promise<void> {
    const turn = (this.#queues.get(id) ?? Promise.resolve()).then(async () => {
      const drawing = await draw();
      this.#unsaved.set(id, { ...this.#unsaved.get(id), retryAt: undefined, ...drawing });
    });
    const settled = turn.catch(() => undefined);
    this.#queues.set(id, settled);
    await settled;
    if (this.#queues.get(id) === settled) this.#queues.delete(id);
    return turn;
  }

  async render(table: Table, withPicture: boolean): Promise<View> {
    const scene = withPicture ? sceneOf(TEXTS[table.language], table) : undefined;
    if (!scene) return tableView(table);
    const file = await this.#painter.paint(scene.picture).catch((error: unknown) => {
      this.#log.error({ error }, 'picture not painted');
    });
    return file ? { ...tableView(table, picture(file, scene.description)), files: [file] } : tableView(table);
  }

  async save(context: Context): Promise<void> {
    const drawings = [...this.#unsaved.values()];
    await recordDrawings(context, drawings);
    for (const drawing of drawings)
      if (this.#unsaved.get(drawing.table.id) === drawing) this.#unsaved.delete(drawing.table.id);
  }

  close(): void {
    this.#painter.close();
  }
}
