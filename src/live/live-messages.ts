import type { ClickRequest } from '../discord/request.ts';
import type { Announce } from '../discord/responder.ts';
import type { Context } from '../storage/context.ts';
import { Lanes } from '../time/lanes.ts';
import { ticking } from '../time/ticking.ts';
import { currentSnapshot, type Snapshot } from './live-kind.ts';
import { recordFreeDrawings } from './drawing-store.ts';
import { recordDrawing, type Drawing, type LiveKey } from './live-store.ts';

/** Each row stays locked until its batch commits. */
const SAVED_AT_ONCE = 50;

type Draw = () => Promise<Drawing | undefined>;

function idOf({ kind, subjectId }: LiveKey): string {
  return `${kind}:${subjectId}`;
}

/** Draws live messages in answer to interactions. Two edits can land in either order, so each has one in flight. */
export class LiveMessages {
  readonly #edits = new Lanes();
  /** Of the drawings that wait for the one in flight, only the newest is made. */
  readonly #newestWaiting = new Map<string, Draw>();
  /** Saved in batches, since losing one only costs a needless redraw. */
  readonly #unsaved = new Map<string, Drawing>();

  /** Answers with a new message, which is the only drawing that notifies anyone. */
  post<Subject>(announce: Announce, snapshot: Snapshot<Subject>, notifies: readonly string[] = []): Promise<void> {
    const { kind, subjectId, version, subject } = snapshot;
    const key = { kind: kind.name, subjectId };
    return this.draw(key, async () => {
      const messageId = await announce({ ...(await kind.view(subject, true)), notifies });
      return { ...key, version, messageId, token: null, tokenAt: null };
    });
  }

  /** Answers a press by redrawing its message. The presses that find an edit in flight share the next one. */
  async update<Subject>(
    { interaction, context, respond, api }: ClickRequest,
    snapshot: Snapshot<Subject>,
  ): Promise<void> {
    const { kind, subjectId } = snapshot;
    const key = { kind: kind.name, subjectId };
    const later = ticking(context);
    const mustWait = this.#edits.isBusy(idOf(key));
    if (mustWait) await respond.defer();
    return this.draw(key, async () => {
      const { version, subject } = mustWait ? await currentSnapshot(later(), kind, subjectId) : snapshot;
      await respond.inPlace(await kind.view(subject, api.takesPictures(`token ${interaction.channelId}`)));
      const drawing = {
        version,
        messageId: interaction.message.id,
        token: interaction.token,
        tokenAt: context.now,
        ...key,
      };
      // The member has their answer. A drawing that its kind did not hear of stays due, and the job reports the fault.
      return (kind.onShown?.(later(), subject) ?? Promise.resolve()).then(
        () => drawing,
        () => ({ ...drawing, version: 0 }),
      );
    });
  }

  /** Whether a drawing is under way, or done but not saved: the stored row then says too little. */
  isBusy(key: LiveKey): boolean {
    return this.#edits.isBusy(idOf(key)) || this.#unsaved.has(idOf(key));
  }

  /** Draws now, or after the edit in flight. */
  draw(key: LiveKey, draw: Draw): Promise<void> {
    const id = idOf(key);
    this.#newestWaiting.set(id, draw);
    return this.#edits.add(id, async () => {
      if (this.#newestWaiting.get(id) !== draw) return;
      this.#newestWaiting.delete(id);
      const drawing = await draw();
      if (drawing) this.#unsaved.set(id, drawing);
    });
  }

  async save({ write, now }: Context): Promise<void> {
    const drawings = [...this.#unsaved];
    while (drawings.length > 0) {
      const batch = drawings.splice(0, SAVED_AT_ONCE);
      const held = await write([], (tx) =>
        recordFreeDrawings(
          tx,
          now,
          batch.map(([, drawing]) => drawing),
        ),
      );
      for (const drawing of held) await write([], (tx) => recordDrawing(tx, now, drawing));
      for (const [id, drawing] of batch) if (this.#unsaved.get(id) === drawing) this.#unsaved.delete(id);
    }
  }
}
