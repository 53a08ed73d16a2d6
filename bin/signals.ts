/** The listeners stay, because under npm one Ctrl+C arrives twice and the second would cut the work in flight. */
export function whenAskedToStop(): Promise<undefined> {
  return new Promise((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => resolve(undefined));
  });
}
