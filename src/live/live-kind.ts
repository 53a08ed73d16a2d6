import type { View } from '../discord/view.ts';
import type { Context } from '../storage/context.ts';
import type { Reader } from '../storage/store.ts';
import { findLiveMessage } from './live-store.ts';

/** One kind of message that follows a stored state. */
export interface LiveKind<Subject = unknown> {
  /** Stored with each message, so it never changes. */
  readonly name: string;
  load(db: Reader, subjectId: string, now: number): Promise<Subject>;
  /** `withPictures` is false where Discord has just refused one, so that none is painted for nothing. */
  view(subject: Subject, withPictures: boolean): Promise<View>;
  /** Discord has taken this drawing, at `context.now`. If this fails, the message is drawn again. */
  onShown?(context: Context, subject: Subject): Promise<void>;
  onLost?(context: Context, subjectId: string, why: Loss): Promise<void>;
}

/** Discord never took the message, or it was deleted, or it is there and Discord refuses to edit it. */
export type Loss = 'neverPosted' | 'deleted' | 'unreachable';

/** A subject as an interaction's own transaction left it, with its message's version. */
export interface Snapshot<Subject> {
  readonly kind: LiveKind<Subject>;
  readonly subjectId: string;
  readonly version: number;
  readonly subject: Subject;
}

/** For a subject that is read after its transaction. The version comes first, so it is never the newer of the two. */
export async function currentSnapshot<Subject>(
  { db, now }: Context,
  kind: LiveKind<Subject>,
  subjectId: string,
): Promise<Snapshot<Subject>> {
  const version = (await findLiveMessage(db, { kind: kind.name, subjectId }))?.version ?? 0;
  return { kind, subjectId, version, subject: await kind.load(db, subjectId, now) };
}
