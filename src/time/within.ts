/** Gives up waiting after a while. The work itself goes on. */
export async function within<Result>(milliseconds: number, work: Promise<Result>, late: Error): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(reject, milliseconds, late);
  });
  return Promise.race([work, deadline]).finally(() => clearTimeout(timer));
}
