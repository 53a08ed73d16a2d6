import type { Context } from '../storage/context.ts';
import { newId } from '../storage/ids.ts';
import { fold } from '../text/normalise.ts';
import { inRealm, type RealmWork } from './access.ts';
import { CATALOGUE_LIMIT } from './catalogue-file.ts';
import { itemKey, readItem, type ItemReading, type TypedItem } from './item-draft.ts';
import { DEFAULT_CATALOGUE, type Item, type ItemDraft } from './items.ts';
import { saveRealm, type Place } from './realm.ts';

export interface Restocked {
  readonly kind: 'restocked';
  readonly before: readonly Item[];
  readonly after: readonly Item[];
}

export type CatalogueRefusal =
  { readonly kind: 'catalogueFull' | 'noSuchItem' } | Exclude<ItemReading, { kind: 'item' }>;

/** Chooses from the catalogue as it stands under the lock. */
type Chooser = (catalogue: readonly Item[]) => Item | undefined;

async function restock({ tx, realm }: RealmWork, after: readonly Item[]): Promise<Restocked> {
  await saveRealm(tx, { ...realm, catalogue: after });
  return { kind: 'restocked', before: realm.catalogue, after };
}

function isBuiltIn({ id }: Item): boolean {
  return DEFAULT_CATALOGUE.some((item) => item.id === id);
}

/** A changed item gets a new id, which retires the buttons that showed the old price. An unchanged one keeps its own. */
function stocked(catalogue: readonly Item[], draft: ItemDraft): Item {
  const same = (item: Item): boolean =>
    (['name', 'price', 'grams', 'caption'] as const).every((field) => item[field] === draft[field]);
  return catalogue.find((item) => same(item) && !isBuiltIn(item)) ?? { ...draft, id: newId() };
}

export function replaceCatalogue(context: Context, place: Place, drafts: readonly ItemDraft[]): Promise<Restocked> {
  return inRealm(context, place, (work) =>
    restock(
      work,
      drafts.map((draft) => stocked(work.realm.catalogue, draft)),
    ),
  );
}

export function resetCatalogue(context: Context, place: Place): Promise<Restocked> {
  return inRealm(context, place, (work) => restock(work, DEFAULT_CATALOGUE));
}

/** « épée » and « sword » are ways to name « 🗡️ Épée », not a wish to rename it. */
function onlyPointsTo({ name }: Item, typed: string): boolean {
  const dropsEmoji = itemKey(name) !== fold(name) && itemKey(typed) === fold(typed);
  return dropsEmoji || itemKey(name) !== itemKey(typed);
}

/** Changes the item that `pick` finds, in place and in the given fields only, or else adds one at the end. */
export function putItem(
  context: Context,
  place: Place,
  pick: Chooser,
  typed: Partial<TypedItem> & { name: string },
): Promise<(Restocked & { item: Item }) | CatalogueRefusal> {
  return inRealm(context, place, async (work) => {
    const { catalogue } = work.realm;
    const former = pick(catalogue);
    if (!former && catalogue.length >= CATALOGUE_LIMIT) return { kind: 'catalogueFull' };
    const reading = readItem({
      name: former && onlyPointsTo(former, typed.name) ? former.name : typed.name,
      price: typed.price ?? String(former?.price ?? ''),
      weight: typed.weight ?? (former ? `${former.grams} g` : ''),
      effect: typed.effect ?? former?.caption ?? '',
    });
    if (reading.kind === 'fault') return reading;
    const item = stocked(catalogue, reading.item);
    const after = former ? catalogue.map((each) => (each.id === former.id ? item : each)) : [...catalogue, item];
    return { ...(await restock(work, after)), item };
  });
}

export function removeItem(
  context: Context,
  place: Place,
  pick: Chooser,
): Promise<(Restocked & { item: Item }) | CatalogueRefusal> {
  return inRealm(context, place, async (work) => {
    const item = pick(work.realm.catalogue);
    if (!item) return { kind: 'noSuchItem' };
    return {
      ...(await restock(
        work,
        work.realm.catalogue.filter((other) => other !== item),
      )),
      item,
    };
  });
}
