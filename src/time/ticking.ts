/** A context's `now` is when its work began. This gives the same context at any later moment of that work. */
export function ticking<Timed extends { readonly now: number }>(context: Timed): () => Timed {
  const startedAt = performance.now();
  return () => ({ ...context, now: context.now + Math.floor(performance.now() - startedAt) });
}
