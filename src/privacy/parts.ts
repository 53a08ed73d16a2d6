function isComposite(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** Two values of the same shape, which share the longest list between them. */
function halves(value: object): [object, object] | undefined {
  if (Array.isArray(value) && value.length > 1) {
    const middle = Math.ceil(value.length / 2);
    return [value.slice(0, middle), value.slice(middle)];
  }
  const fields: [string, unknown][] = Object.entries(value);
  const [heaviest] = fields
    .flatMap(([name, field]) => (isComposite(field) ? { name, field, size: JSON.stringify(field).length } : []))
    .sort((a, b) => b.size - a.size);
  const split = heaviest && halves(heaviest.field);
  if (!split) return undefined;
  if (Array.isArray(value)) return [[split[0]], [split[1]]];
  const labels = Object.fromEntries(fields.filter(([, field]) => !isComposite(field)));
  return [
    { ...value, [heaviest.name]: split[0] },
    { ...labels, [heaviest.name]: split[1] },
  ];
}

/** An export as whole JSON files, each within `limit` bytes. */
export function jsonParts(data: object, limit: number): Buffer[] {
  const bytes = Buffer.from(JSON.stringify(data, null, 2));
  const split = bytes.length > limit ? halves(data) : undefined;
  return split ? split.flatMap((half) => jsonParts(half, limit)) : [bytes];
}
