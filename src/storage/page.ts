export interface Paging {
  /** From 0. */
  readonly page: number;
  readonly pages: number;
  readonly offset: number;
}

/** The page asked for, or the last one if the list has shrunk since its button was drawn. */
export function pagingOf(total: number, perPage: number, wanted: number): Paging {
  const pages = Math.max(1, Math.ceil(total / perPage));
  const page = Math.min(wanted, pages - 1);
  return { page, pages, offset: page * perPage };
}
