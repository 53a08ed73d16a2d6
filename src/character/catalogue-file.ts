import type { FileRefusal, Notice } from '../spreadsheet/outcomes.ts';
import type { ItemFault } from './item-draft.ts';
import type { ItemDraft } from './items.ts';

export const CATALOGUE_LIMIT = 200;

export type CatalogueFault = { readonly line: number } & (
  | ItemFault
  /** The item on `firstLine` has the same name, emoji, case and accents aside. */
  | { readonly cause: 'duplicate'; readonly firstLine: number }
  /** The header on this line lacks a column. Comes alone. */
  | { readonly cause: 'missingColumn'; readonly column: 'name' | 'price' | 'weight' }
  /** The file has `count` items, and this line is the first past CATALOGUE_LIMIT. Comes alone. */
  | { readonly cause: 'tooManyItems'; readonly count: number }
  /** More cells than there are columns: often a separator inside the name or the effect. */
  | { readonly cause: 'extraCells' }
  /** In a comma-separated file, a comma that may be a decimal one: `;` or a decimal point settles it. */
  | { readonly cause: 'decimalComma' }
  /** A workbook cell that shows an error such as `#N/A`, or a formula saved without its result. */
  | { readonly cause: 'cellError' }
);

export type CatalogueReading =
  | { readonly kind: 'read'; readonly items: readonly ItemDraft[]; readonly notices: readonly Notice[] }
  | { readonly kind: 'faulty'; readonly faults: readonly CatalogueFault[] }
  | FileRefusal;
