import { expect, test } from 'vitest';
import { storedData } from '../../commands/privacy/index.ts';
import { openServices } from '../support/services.ts';
import { allFeatures } from '../support/world.ts';

function claims() {
  const domains = storedData(allFeatures());
  return domains.flatMap(({ personalTables = [], impersonalTables = [] }) => [...personalTables, ...impersonalTables]);
}

test('every table of the schema is claimed by exactly one domain, as personal or not', async () => {
  const { store } = await openServices();
  const tables = (await store.db.introspection.getTables()).map(({ name }) => name);
  expect(claims().toSorted()).toEqual(tables.toSorted());
});

test('no table that is declared impersonal has a column for a member', async () => {
  const { store } = await openServices();
  const domains = storedData(allFeatures());
  const impersonal: string[] = domains.flatMap(({ impersonalTables = [] }) => impersonalTables);
  const columns = (await store.db.introspection.getTables())
    .filter(({ name }) => impersonal.includes(name))
    .flatMap(({ name, columns }) => columns.map((column) => `${name}.${column.name}`));
  expect(columns.length).toBeGreaterThan(0);
  expect(columns.filter((column) => /(member|owner|learner|host|guest|user)_id$/.test(column))).toEqual([]);
});
