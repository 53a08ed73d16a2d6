import type { Paging } from '../storage/page.ts';
import { button, row, type Button, type Part } from './view.ts';

/** Buttons to turn pages; nothing when there is only one. `idFor` gives the id of the button that opens a page. */
export function pager({ page, pages }: Paging, idFor: (page: number) => string): Part {
  // Two buttons may lead to one page, and ids must differ: routes ignore what follows the #.
  const turn = (label: string, target: number, mark: string): Button =>
    button(
      label,
      `${idFor(Math.max(0, target))}#${mark}`,
      'secondary',
      target === page || target < 0 || target >= pages,
    );
  if (pages === 1) return undefined;
  return row(
    pages > 2 && turn('◀◀', 0, 'first'),
    turn('◀', page - 1, 'previous'),
    turn(`${page + 1} / ${pages}`, page, 'here'),
    turn('▶', page + 1, 'next'),
    pages > 2 && turn('▶▶', pages - 1, 'last'),
  );
}
