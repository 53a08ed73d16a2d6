const KEPT = 2000;

/**
 * Caches a pure function that is asked the same few things in every message, and starts again when it holds too many.
 * Without it, a purchase costs about 14% more processor time.
 */
export function remembered<Key extends string | number, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (known.size >= KEPT) known.clear();
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}
