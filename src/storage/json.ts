/** A stored JSON value, or its text as it is if it is damaged: one bad row must not stop an export. */
export function storedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
