/** Every slot below `firstFree` is taken; `taken` holds those from there on. */
export interface Occupancy {
  readonly capacity: number;
  readonly firstFree: number;
  readonly taken: readonly number[];
}

/** Gives each newcomer the slot that it had, if that is free, and the others the first free slots in order. */
export function place<Newcomer extends { readonly slot?: number }>(
  { capacity, firstFree, taken }: Occupancy,
  newcomers: readonly Newcomer[],
): { placed: (Newcomer & { slot: number })[]; firstFree: number } {
  const occupied = new Set(taken);
  let cursor = firstFree;
  const nextFree = (): number => {
    while (occupied.has(cursor)) cursor++;
    return cursor;
  };
  const claim = (slot: number): number => {
    occupied.add(slot);
    return slot;
  };
  const kept = newcomers.map(({ slot }) =>
    slot !== undefined && slot >= firstFree && slot < capacity && !occupied.has(slot) ? claim(slot) : undefined,
  );
  const placed = newcomers.map((newcomer, index) => ({ ...newcomer, slot: kept[index] ?? claim(nextFree()) }));
  return { placed, firstFree: nextFree() };
}
