import { expect, it } from 'vitest';
import { itemKey, readItem } from '../../src/character/items.ts';

const sword = { name: ' 🗡️ Épée ', price: '5', weight: '6,5', effect: 'Attaque +3' };

it.each([
  [{}, { name: '🗡️ Épée', price: 5, grams: 6500, effect: { kind: 'attack', amount: 3 } }],
  [{ price: ' 5 PO' }, { price: 5 }],
  [{ price: '5,00' }, { price: 5 }],
  [{ price: '1\u202f000 pièces d’or' }, { price: 1000 }],
  [
    { price: '0', weight: '0' },
    { price: 0, grams: 0 },
  ],
  [
    { price: '100000', weight: '100' },
    { price: 100_000, grams: 100_000 },
  ],
  [{ weight: '6,5 kg' }, { grams: 6500 }],
  [{ weight: '1.005' }, { grams: 1005 }],
  [{ weight: ',5' }, { grams: 500 }],
  [{ weight: '1 250 g' }, { grams: 1250 }],
  [{ effect: ' - ' }, { caption: '', effect: undefined }],
  [{ effect: 'Brille la nuit' }, { caption: 'Brille la nuit', effect: undefined }],
  [{ name: '😀'.repeat(60) }, { name: '😀'.repeat(60) }],
])('reads %j', (typed, item) => {
  expect(readItem({ ...sword, ...typed })).toMatchObject({ kind: 'item', item });
});

it.each([
  ['name', [' ', '\u200b'], 'emptyName'],
  ['name', ['x'.repeat(61)], 'longName'],
  ['price', ['', '-1', '2,5', '1.000', '1,000', '100001', '1e3', '5 €', '1 2'], 'badPrice'],
  ['weight', ['', 'kg', '-1', '0,0005', '100,001', '1,5 g', '1.000 g', '1,2,3', '2 lb'], 'badWeight'],
  ['effect', ['x'.repeat(101)], 'longEffect'],
])('refuses as a %s %j', (field, texts, cause) => {
  for (const text of texts) expect(readItem({ ...sword, [field]: text })).toEqual({ kind: 'fault', cause });
});

it.each(['Esquive 76 %', 'Esquive 0%', 'Esquive 2,5%'])('names the effect that is out of bounds in %s', (effect) => {
  expect(readItem({ ...sword, effect })).toEqual({ kind: 'fault', cause: 'effectOutOfBounds', effect: 'dodge' });
});

it.each([
  ['🗡️ Épée', 'epee'],
  ['Cœur 👩🏽‍🚀 d’OR 🇫🇷', "coeur d'or"],
  ['<:lame:123456789012345678> 1️⃣ Lame 2', 'lame 2'],
  ['🗡️', '🗡'],
])('matches %s as %s', (name, key) => {
  expect(itemKey(name)).toBe(key);
});
