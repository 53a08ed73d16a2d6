import { sql } from 'kysely';
import { z } from 'zod';
import { deleteBatch, newId, prepared } from '../core/db/queries.ts';
import type { Context, Reader, Transaction } from '../core/db/store.ts';
import type { Economy } from '../core/economy.ts';
import { unaccented } from '../core/text.ts';
import { rememberEconomy } from '../settings/settings.ts';
import {
  CATALOGUE_LIMIT,
  DEFAULT_CATALOGUE,
  itemKey,
  itemSchema,
  originalOf,
  readItem,
  type Item,
  type ItemDraft,
  type ItemReading,
  type TypedItem,
} from './items.ts';
import { inEconomy } from './purse.ts';

declare module '../core/db/store.ts' {
  interface Schema {
    /** An economy's own items, as JSON. One with the default catalogue has no row. */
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

export function deleteCatalogue(tx: Transaction, economyId: string): Promise<number> {
  return deleteBatch(tx, 'catalogues', ['realm_id'], sql`realm_id = ${economyId}`);
}

async function saveCatalogue(tx: Transaction, { id }: Economy, catalogue: readonly Item[]): Promise<void> {
  await deleteCatalogue(tx, id);
  if (catalogue === DEFAULT_CATALOGUE) return;
  await tx
    .insertInto('catalogues')
    .values({ realm_id: id, items: JSON.stringify(catalogue) })
    .execute();
}

interface CatalogueChanged {
  readonly kind: 'catalogueChanged';
  readonly before: readonly Item[];
  readonly after: readonly Item[];
}

export type CatalogueRefusal =
  { readonly kind: 'catalogueFull' | 'noSuchItem' } | Exclude<ItemReading, { kind: 'item' }>;

/** Chooses from the catalogue as it stands under the lock. */
type Chooser = (catalogue: readonly Item[]) => Item | undefined;

function withCatalogue<Result>(
  context: Context,
  economy: Economy,
  use: (catalogue: readonly Item[], save: (after: readonly Item[]) => Promise<CatalogueChanged>) => Promise<Result>,
): Promise<Result> {
  return inEconomy(context, economy, async ({ tx, economy }) => {
    const before = await loadCatalogue(tx, economy);
    return use(before, async (after) => {
      await rememberEconomy(tx, economy);
      await saveCatalogue(tx, economy, after);
      return { kind: 'catalogueChanged', before, after };
    });
  });
}

/** A changed item gets a new id, which retires the buttons that showed the old price. An unchanged one keeps its own. */
function asItem(catalogue: readonly Item[], draft: ItemDraft): Item {
  const same = (item: Item): boolean =>
    (['name', 'price', 'grams', 'caption'] as const).every((field) => item[field] === draft[field]) &&
    originalOf(item)?.id === draft.origin;
  return DEFAULT_CATALOGUE.find(same) ?? catalogue.find(same) ?? { ...draft, id: newId() };
}

export function replaceCatalogue(
  context: Context,
  economy: Economy,
  drafts: readonly ItemDraft[],
): Promise<CatalogueChanged> {
  return withCatalogue(context, economy, (catalogue, save) => save(drafts.map((draft) => asItem(catalogue, draft))));
}

export function resetCatalogue(context: Context, economy: Economy): Promise<CatalogueChanged> {
  return withCatalogue(context, economy, (_catalogue, save) => save(DEFAULT_CATALOGUE));
}

/** The name is how the item is found, so it changes only when nothing else is asked, and only in its spelling. */
function respells({ name }: Item, typed: Partial<TypedItem> & { name: string }): boolean {
  const hasOtherField = (typed.price ?? typed.weight ?? typed.effect) !== undefined;
  const dropsEmoji = itemKey(name) !== unaccented(name) && itemKey(typed.name) === unaccented(typed.name);
  return !hasOtherField && !dropsEmoji && itemKey(name) === itemKey(typed.name);
}

/** Changes the item that `pick` finds, in place and in the given fields only, or else adds one at the end. */
export function putItem(
  context: Context,
  economy: Economy,
  pick: Chooser,
  typed: Partial<TypedItem> & { name: string },
): Promise<(CatalogueChanged & { item: Item }) | CatalogueRefusal> {
  return withCatalogue(context, economy, async (catalogue, save) => {
    const former = pick(catalogue);
    if (!former && catalogue.length >= CATALOGUE_LIMIT) return { kind: 'catalogueFull' };
    const reading = readItem({
      name: former && !respells(former, typed) ? former.name : typed.name,
      price: typed.price ?? String(former?.price ?? ''),
      weight: typed.weight ?? (former ? `${former.grams} g` : ''),
      effect: typed.effect ?? former?.caption ?? '',
    });
    if (reading.kind === 'fault') return reading;
    const item = asItem(catalogue, { ...reading.item, origin: former && originalOf(former)?.id });
    const after = former ? catalogue.map((each) => (each.id === former.id ? item : each)) : [...catalogue, item];
    return { ...(await save(after)), item };
  });
}

export function removeItem(
  context: Context,
  economy: Economy,
  pick: Chooser,
): Promise<(CatalogueChanged & { item: Item }) | CatalogueRefusal> {
  return withCatalogue(context, economy, async (catalogue, save) => {
    const item = pick(catalogue);
    if (!item) return { kind: 'noSuchItem' };
    return {
      ...(await save(catalogue.filter((other) => other !== item))),
      item,
    };
  });
}
