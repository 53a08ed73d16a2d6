import { purgeDropped } from '../../src/dictionary/personal-data.ts';
import type { BulkContext, Request } from '../../src/discord/request.ts';
import { leaveToPruning } from '../../src/storage/faults.ts';

/** Changes many entries through the queue, then frees what that pushed out of the undo history. */
export function changeInBulk<Result>(
  { inBulk }: Request,
  change: (context: BulkContext) => Promise<Result>,
  report: (result: Result) => Promise<void>,
): Promise<void> {
  return inBulk(async (context) => {
    const result = await change(context);
    await purgeDropped(context).catch(leaveToPruning);
    return result;
  }, report);
}
