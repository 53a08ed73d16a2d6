import { untilDone } from '../storage/batches.ts';
import type { Context } from '../storage/context.ts';
import type { Reader, Scope, Transaction } from '../storage/store.ts';
import type { DomainData } from './domain-data.ts';

// `domains` are listed with those that lean on another first: a stake is returned before its purse goes.

async function scopesOf(db: Reader, domains: readonly DomainData[], memberId: string): Promise<Scope[]> {
  const scopes: Scope[] = [`realm:${memberId}`];
  for (const domain of domains) scopes.push(...((await domain.scopesOf?.(db, memberId)) ?? []));
  return scopes;
}

async function eraseRealmBatch(tx: Transaction, domains: readonly DomainData[], realmId: string): Promise<number> {
  for (const domain of domains) {
    const erased = await domain.eraseRealm?.(tx, realmId);
    if (erased) return erased;
  }
  return 0;
}

/** Erases a member everywhere. It takes effect in one transaction, and `finishErasures` frees the space. */
export async function eraseMember(context: Context, domains: readonly DomainData[], memberId: string): Promise<void> {
  const { db, write, now, calendar } = context;
  const scopes = await scopesOf(db, domains, memberId);
  const erased = await write(scopes, async (tx) => {
    // The member may have appeared in one more realm before the locks were taken.
    if ((await scopesOf(tx, domains, memberId)).some((scope) => !scopes.includes(scope))) return false;
    for (const domain of domains) await domain.erase?.({ tx, now, calendar }, memberId);
    await untilDone(() => eraseRealmBatch(tx, domains, memberId));
    return true;
  });
  if (!erased) await eraseMember(context, domains, memberId);
}

export async function finishErasures(context: Context, domains: readonly DomainData[]): Promise<void> {
  for (const domain of domains) await domain.finishErasures?.(context);
  await context.write([], async () => {}, { clearsLog: true });
}

/** Deletes all that a realm holds, a batch at a time, for as long as `isWanted` says so under its lock. */
export function eraseRealm(
  { write }: Context,
  domains: readonly DomainData[],
  id: string,
  isWanted: (db: Reader) => Promise<boolean>,
): Promise<void> {
  return untilDone(() =>
    write([`realm:${id}`], async (tx) => ((await isWanted(tx)) ? eraseRealmBatch(tx, domains, id) : 0)),
  );
}
