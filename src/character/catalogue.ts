// The items that a server's shop sells, and how its managers change them. Files are read in catalogue-file.ts.
// Each change locks the whole economy, so that it cannot race with a purchase.

import * as z from 'zod';
import { newId, prepared } from '../core/db/queries.ts';
import type { Context, Reader } from '../core/db/store.ts';
import type { Economy } from '../core/economy.ts';
import { readInChild } from '../files/child-process.ts';
import { csvFile } from '../files/csv.ts';
import { rememberEconomy } from '../settings/settings.ts';
import type { CatalogueReading } from './catalogue-file.ts';
import {
  CATALOGUE_LIMIT,
  DEFAULT_CATALOGUE,
  hasEmoji,
  itemKey,
  itemSchema,
  originalOf,
  readItem,
  type Item,
  type ItemDraft,
  type ItemFault,
  type TypedItem,
} from './items.ts';
import { lockEconomy, type EconomyContext } from './locks.ts';

declare module '../core/db/store.ts' {
  interface Schema {
    /** An economy's own items, as JSON. An economy with the default catalogue has no row. */
    catalogues: { realm_id: string; items: string };
  }
}

const catalogueSchema = z.array(itemSchema);

const selectItems = prepared((db: Reader, { economyId }: { economyId: string }) =>
  db.selectFrom('catalogues').select('items').where('realm_id', '=', economyId),
);

export async function loadCatalogue(db: Reader, { id }: Economy): Promise<readonly Item[]> {
  const [row] = (await selectItems(db, { economyId: id })).rows;
  return row ? catalogueSchema.parse(JSON.parse(row.items)) : DEFAULT_CATALOGUE;
}

async function saveCatalogue({ tx, economy }: EconomyContext, items: readonly Item[]): Promise<void> {
  await rememberEconomy(tx, economy);
  await tx.deleteFrom('catalogues').where('realm_id', '=', economy.id).execute();
  if (items === DEFAULT_CATALOGUE) return;
  const row = { realm_id: economy.id, items: JSON.stringify(items) };
  await tx.insertInto('catalogues').values(row).execute();
}

/** A changed item gets a new id, so that buttons showing its old price stop working. An unchanged one keeps its id. */
function withId(catalogue: readonly Item[], draft: ItemDraft): Item {
  const isSame = (item: Item): boolean =>
    (['name', 'price', 'grams', 'caption'] as const).every((field) => item[field] === draft[field]) &&
    originalOf(item)?.id === draft.origin;
  return DEFAULT_CATALOGUE.find(isSame) ?? catalogue.find(isSame) ?? { ...draft, id: newId() };
}

/** An item, and the reward that has one of its names. */
export interface Clash {
  readonly item: Item;
  readonly reward: Item;
}

/** Finds the items that have a reward's name. It runs under the lock, so no reward can take a name meanwhile. */
export type ClashFinder = (db: Reader, items: readonly Item[]) => Promise<Clash[]>;

type Replacement =
  | { readonly kind: 'replaced'; readonly before: readonly Item[]; readonly after: readonly Item[] }
  | { readonly kind: 'nameOfReward'; readonly clashes: readonly Clash[] };

/** With no `drafts`, it restores the default catalogue. */
export function replaceCatalogue(
  context: Context,
  economy: Economy,
  findClashes: ClashFinder,
  drafts?: readonly ItemDraft[],
): Promise<Replacement> {
  return lockEconomy<Replacement>(context, economy, async (locked) => {
    const before = await loadCatalogue(locked.tx, economy);
    const after = drafts?.map((draft) => withId(before, draft)) ?? DEFAULT_CATALOGUE;
    const clashes = await findClashes(locked.tx, after);
    if (clashes.length > 0) return { kind: 'nameOfReward', clashes };
    await saveCatalogue(locked, after);
    return { kind: 'replaced', before, after };
  });
}

/** Chooses an item. It runs under the lock, so the catalogue cannot change meanwhile. */
type ItemPicker = (catalogue: readonly Item[]) => Item | undefined;
type ItemChanges = Partial<TypedItem> & { readonly name: string };

/** Whether to store the typed name. Only if no other field is given: the manager is fixing case, accents or emoji. */
function isRespelling({ name }: Item, typed: ItemChanges): boolean {
  const hasOtherField = (typed.price ?? typed.weight ?? typed.effect) !== undefined;
  const dropsEmoji = hasEmoji(name) && !hasEmoji(typed.name);
  return !hasOtherField && !dropsEmoji && itemKey(name) === itemKey(typed.name);
}

type PutResult =
  | { readonly kind: 'added' | 'changed'; readonly item: Item }
  | { readonly kind: 'catalogueFull' }
  | { readonly kind: 'nameOfReward' }
  | ({ readonly kind: 'fault' } & ItemFault);

/** Changes the given fields of the item that `pick` finds, or else adds an item at the end. */
export function putItem(
  context: Context,
  economy: Economy,
  pick: ItemPicker,
  findClashes: ClashFinder,
  typed: ItemChanges,
): Promise<PutResult> {
  return lockEconomy<PutResult>(context, economy, async (locked) => {
    const catalogue = await loadCatalogue(locked.tx, economy);
    const former = pick(catalogue);
    const name = former && !isRespelling(former, typed) ? former.name : typed.name;
    // The name is checked before the other fields, which a manager who meant the reward may have left out.
    const renamed = { id: '', price: 0, grams: 0, caption: '', ...former, name };
    if (name !== former?.name && (await findClashes(locked.tx, [renamed])).length > 0) return { kind: 'nameOfReward' };
    if (!former && catalogue.length >= CATALOGUE_LIMIT) return { kind: 'catalogueFull' };
    const reading = readItem({
      name,
      price: typed.price ?? String(former?.price ?? ''),
      weight: typed.weight ?? (former ? `${former.grams} g` : ''),
      effect: typed.effect ?? former?.caption ?? '',
    });
    if (reading.kind === 'fault') return reading;
    const item = withId(catalogue, { ...reading.item, origin: former && originalOf(former)?.id });
    const after = former ? catalogue.map((each) => (each.id === former.id ? item : each)) : [...catalogue, item];
    await saveCatalogue(locked, after);
    return { kind: former ? 'changed' : 'added', item };
  });
}

/** Returns the item removed, or undefined if it has changed or gone. */
export function removeItem(context: Context, economy: Economy, itemId: string): Promise<Item | undefined> {
  return lockEconomy(context, economy, async (locked) => {
    const catalogue = await loadCatalogue(locked.tx, economy);
    const item = catalogue.find(({ id }) => id === itemId);
    if (item) await saveCatalogue(locked, catalogue.toSpliced(catalogue.indexOf(item), 1));
    return item;
  });
}

// The catalogue as a file

/** Reads an attached catalogue in a child process, which runs `readCatalogue`. */
export async function readCatalogueFile(filename: string, bytes: Uint8Array): Promise<CatalogueReading> {
  const task = { program: 'read-catalogue', filename, bytes, options: undefined };
  const answer = await readInChild<undefined, CatalogueReading>(task);
  return answer.kind === 'refused' ? answer : answer.result;
}

/** Writes a CSV file for Excel. To be read back, `header` must use known names, such as Nom, Prix, Poids, Effet. */
export function writeCatalogue(items: readonly ItemDraft[], header: readonly [string, string, string, string]): Buffer {
  const rows = items.map(({ name, price, grams, caption }) => {
    return [name, String(price), String(grams / 1000).replace('.', ','), caption];
  });
  return csvFile([header, ...rows]);
}
