import { changeDictionary } from '../dictionary/access-service.ts';
import type { Consent, Dictionary, NoDictionary, Target, Unconfirmed } from '../dictionary/dictionary-rules.ts';
import { dictionaryRefusal, type DictionaryRefusal } from '../dictionary/dictionary-service.ts';
import { saveDictionary } from '../dictionary/dictionary-store.ts';
import { PUBLISHED_PER_SERVER } from '../limits/lists.ts';
import { loadRealm, rememberRealm } from '../servers/realm-store.ts';
import type { Context } from '../storage/context.ts';
import type { Reader } from '../storage/store.ts';
import type { NoList } from './list-rules.ts';
import { endPublications, findPublished, lastPostedAt, publishedIn, savePublication } from './publication-store.ts';

/** A member in a server. */
export interface Publisher {
  readonly memberId: string;
  readonly serverId: string;
  readonly name: string;
  readonly isManager: boolean;
}

export interface PublicationRefusal {
  readonly kind: 'managersOnly' | 'emptyList' | 'serverFull' | 'notTheAuthor' | 'alreadyPosted';
}

/** Why this dictionary cannot be published here, if it cannot. */
export async function publicationRefusal(
  db: Reader,
  { serverId, isManager }: Publisher,
  dictionary: Dictionary,
): Promise<PublicationRefusal | undefined> {
  const { settings } = await loadRealm(db, { id: serverId, isServer: true });
  if (settings.publishers === 'gestionnaires' && !isManager) return { kind: 'managersOnly' };
  if (dictionary.size === 0) return { kind: 'emptyList' };
  const others = (await publishedIn(db, serverId)).filter(({ id }) => id !== dictionary.id);
  return others.length >= PUBLISHED_PER_SERVER ? { kind: 'serverFull' } : undefined;
}

export type Publishing =
  | { readonly kind: 'published'; readonly dictionary: Dictionary }
  | PublicationRefusal
  | DictionaryRefusal
  | Unconfirmed
  | NoDictionary;

interface Posting extends Pick<Target, 'dictionaryId'> {
  /** For a dictionary that has no name yet. */
  readonly fallbackName: string;
  /** The last posting that the preview knew of, so that a preview posts one card. */
  readonly postedAt?: number;
}

export function publish(
  context: Context,
  publisher: Publisher,
  { dictionaryId, fallbackName, postedAt }: Posting,
  isAsPreviewed: Consent,
): Promise<Publishing> {
  const { memberId: ownerId, serverId, name } = publisher;
  return changeDictionary<Publishing>(
    context,
    { ownerId, dictionaryId },
    async ({ tx, dictionaries, dictionary: found }) => {
      const dictionary = { ...found, name: found.name ?? fallbackName };
      const others = dictionaries.filter(({ id }) => id !== found.id);
      const refusal = (await publicationRefusal(tx, publisher, found)) ?? dictionaryRefusal(others, dictionary);
      if (refusal) return refusal;
      const key = { dictionary_id: dictionary.id, realm_id: serverId };
      const last = await lastPostedAt(tx, key);
      if (last !== undefined && last !== postedAt) return { kind: 'alreadyPosted' };
      if (!isAsPreviewed(found)) return { kind: 'unconfirmed', dictionary: found };
      await rememberRealm(tx, await loadRealm(tx, { id: serverId, isServer: true }));
      await saveDictionary(tx, dictionary);
      await savePublication(tx, { ...key, author_name: name, at: Math.max(context.now, (last ?? 0) + 1) });
      return { kind: 'published', dictionary };
    },
    [`realm:${serverId}`],
  );
}

export type Withdrawal =
  { readonly kind: 'withdrawn'; readonly dictionary: Dictionary } | PublicationRefusal | Unconfirmed | NoList;

export function withdraw(
  { write, now }: Context,
  asker: Publisher,
  dictionaryId: string,
  isConfirmed: Consent,
): Promise<Withdrawal> {
  return write<Withdrawal>([`realm:${asker.serverId}`], async (tx) => {
    const key = { dictionary_id: dictionaryId, realm_id: asker.serverId };
    const dictionary = await findPublished(tx, key);
    if (!dictionary) return { kind: 'noList' };
    if (dictionary.owner_id !== asker.memberId && !asker.isManager) return { kind: 'notTheAuthor' };
    if (!isConfirmed(dictionary)) return { kind: 'unconfirmed', dictionary };
    await endPublications(tx, key, now);
    return { kind: 'withdrawn', dictionary };
  });
}

/** For a server that removes the bot, where nobody could withdraw a list any more. */
export function withdrawAll({ write, now }: Context, serverId: string): Promise<void> {
  return write([`realm:${serverId}`], (tx) => endPublications(tx, { realm_id: serverId }, now));
}
