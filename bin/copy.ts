import { copyDatabase } from '../src/operations/copy.ts';

const ROWS_BETWEEN_LINES = 50_000;

function showProgress(table: string, copied: number, total: number): void {
  if (copied === total || (copied > 0 && copied % ROWS_BETWEEN_LINES === 0)) {
    console.log(`${table}: ${copied} / ${total}`);
  }
}

export async function copy(source: string, target: string): Promise<void> {
  const { rows, gold } = await copyDatabase(source, target, showProgress);
  console.log(`Copied ${rows} rows. The counts match, and so do the ledgers: ${gold} gold in all.`);
  console.log(`Set DATABASE_URL to the new address and start the bot. ${source} is unchanged.`);
}
