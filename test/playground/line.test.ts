// What the page makes of a typed line.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lineHints, readLine, translateLine, valuesOf } from '../../playground/page/line.ts';
import { readDecimal, readInteger } from '../../playground/site/actions.ts';
import type { Parameter } from '../../playground/site/protocol.ts';

const offers = (labels: Record<string, string>) => Object.entries(labels).map(([value, label]) => ({ value, label }));
const option = (name: string, more: Partial<Parameter> = {}): Parameter => ({
  name,
  label: name,
  description: '',
  kind: 'text',
  required: false,
  autocomplete: false,
  offers: [],
  fileTypes: [],
  ...more,
});
const command = (name: string, parameters: Parameter[] = [], label = name) => ({
  name,
  label,
  description: '',
  parameters,
});

const membre = option('membre', { kind: 'member', offers: offers({ a: '@Alice', c: '@Chloé' }) });
const shown = option('public', { kind: 'boolean', offers: offers({ true: 'Oui', false: 'Non' }) });
const COMMANDS = [
  command('dico ajouter', [option('cle', { label: 'key' }), option('valeur', { label: 'value' }), membre], 'dict add'),
  command('voir', [option('cle', { required: true, autocomplete: true }), shown]),
  command('donner', [{ ...membre, required: true }, option('or', { kind: 'integer' }), option('objet')]),
  command('sac', [membre, shown]),
  command('bataille', [
    membre,
    option('mode', { kind: 'choice', offers: offers({ classic: 'classique', duel: 'duel' }) }),
    option('paquet', { kind: 'choice', offers: offers({ 52: '52 cartes', 32: '32 cartes' }) }),
    option('mise', { kind: 'integer' }),
  ]),
  command('quotidien'),
];

describe('a pasted line', () => {
  test.each([
    ['/dico ajouter cle:chat valeur:cat', '/dict add key:chat value:cat'],
    ['/Dict  add  value: a b  Clé: c ', '/dict add value:a b key:c'],
    ['/dict add key:12:30 value:see key:x, note: y', '/dict add key:12:30 value:see key:x, note: y'],
    ['/dict add le chat value:a\nb', '/dict add key:le chat value:a\nb'],
    ['/dict add membre:chloe', '/dict add membre:@Chloé'],
    [' /quotidien', '/quotidien'],
    ['\n\u200B\t/ quotidien\n', '/quotidien'],
    ['\u00A0/dict\u00A0add\u00A0key:a', '/dict add key:a'],
    ['/dict', undefined],
    ['/dict addition', undefined],
    ['essaie /quotidien', undefined],
  ])('%j is %j', (text, meaning) => {
    const line = readLine(text, COMMANDS);
    expect(line && translateLine(line)).toBe(meaning);
  });

  test.each([
    ['/dict add key:a value:see key:x', { cle: 'a', valeur: 'see key:x' }],
    ['/donner @Alice 1', { membre: 'a', or: '1' }],
    ['/donner 1 @Alice', { membre: 'a', or: '1' }],
    ['/donner chloe 1 000', { membre: 'c', or: '1 000' }],
    ['/donner membre:@Alice 1', { membre: 'a', or: '1' }],
    ['/donner @Alice or 1', { membre: 'a', or: '1' }],
    ['/donner @Alice or dix', { membre: 'a', or: 'dix' }],
    ['/donner @Alice Arc court', { membre: 'a', objet: 'Arc court' }],
    ['/donner @Alice 3 potions', { membre: 'a', objet: '3 potions' }],
    ['/donner @Personne 1', { membre: '@Personne 1' }],
    ['/sac public', { public: 'true' }],
    ['/sac public non', { public: 'false' }],
    ['/sac @Alice public', { membre: 'a', public: 'true' }],
    ['/sac public @Alice', { membre: 'a', public: 'true' }],
    ['/sac @Personne', { membre: '@Personne' }],
    ['/bataille duel 32 cartes 5', { mode: 'duel', paquet: '32', mise: '5' }],
    ['/bataille @Alice 10', { membre: 'a', mise: '10' }],
    ['/bataille @Alice 32', { membre: 'a', mise: '32' }],
    ['/bataille @Alice 5', { membre: 'a', mise: '5' }],
    ['/bataille paquet:32 c', { paquet: '32 c' }],
    ['/voir public', { cle: 'public' }],
    ['/voir cle:ordre public', { cle: 'ordre public' }],
  ])('%j gives %j', (text, values) => {
    const line = readLine(text, COMMANDS)!;
    expect([valuesOf(line), line.stray]).toEqual([values, []]);
  });

  test.each([
    ['/quotidien vite', 'vite'],
    ['/sac tout', 'tout'],
    ['/sac oui', 'oui'],
    ['/bataille @Alice mise', 'mise'],
    ['/bataille mode:duel truc', 'truc'],
    ['/voir le cle:chat public:oui', 'le'],
  ])('in %j, no option takes %j', (text, stray) => {
    expect(readLine(text, COMMANDS)?.stray).toEqual([stray]);
  });

  test('every word typed is in one argument, or is stray', () => {
    const words = ['@Alice', 'chl', '1', '000', 'duel', '32', 'cartes', 'public', 'non', 'or', 'or:', 'mode:', 'x', ''];
    const typed = fc.tuple(fc.constantFrom(...COMMANDS), fc.array(fc.constantFrom(...words), { maxLength: 6 }));
    fc.assert(
      fc.property(typed, ([{ name }, rest]) => {
        const text = [`/${name}`, ...rest].join(' ');
        const { given, stray } = readLine(text, COMMANDS)!;
        const kept = [...given.map(({ start, end }) => text.slice(start, end)), ...stray].join(' ');
        expect(kept.split(' ').filter(Boolean).sort()).toEqual(rest.filter(Boolean).sort());
      }),
      { numRuns: 1000, seed: 1 },
    );
  });

  test("a picked label is a value, even if it holds an option's name", () => {
    const picks = new Map([['cle', { label: 'avis public: à lire', value: 'the key' }]]);
    const sent = (text: string) => valuesOf(readLine(text, COMMANDS, picks)!);
    expect(sent('/voir cle:avis public: à lire ')).toEqual({ cle: 'the key' });
    expect(sent('/voir cle:avis public: à lire public:Non')).toEqual({ cle: 'the key', public: 'false' });
    expect(sent('/voir cle:avis public:Oui')).toEqual({ cle: 'avis', public: 'true' });
  });
});

test.each([
  ['/voir cle:ordre p', ['ordre public'], 'ordre public'],
  ['/voir ordre p', ['Ordre public'], 'Ordre public'],
  ['/voir cle:ordre p', [], 'public:'],
  ['/voir cle:ordre p', ['ordre p'], 'public:'],
  ['/voir cle:ordre p', ['petit ordre'], 'public:'],
  ['/voir cle:chat p', ['chat persan'], 'public:'],
  ['/sac p', [], 'public:'],
  ['/sac @Ch', [], '@Chloé'],
  ['/donner @Alice o', [], 'or:'],
  ['/bataille du', [], 'duel'],
])('with `chat` picked, after %j and the suggestions %j, Tab takes %j', (text, keys, taken) => {
  const line = readLine(text, COMMANDS, new Map([['cle', { label: 'chat', value: 'chat' }]]))!;
  const completions = keys.map((key) => ({ label: key, value: key }));
  const [first] = lineHints(text, line, line.given.at(-1), completions).hints;
  expect(first?.kind === 'value' ? first.offer.label : first?.kind === 'option' && `${first.parameter.label}:`).toBe(
    taken,
  );
});

describe('a number', () => {
  test.each(['1000', '1,000', '1.000', '1 000', '1\u00A0000', '1\u202F000', "1'000", '+1000'])('%j is 1000', (text) => {
    expect(readInteger(text)).toBe(1000);
  });

  test.each(['1,5', '1.00', '0,500', '10 00', '1,000.000', '0x10', '1e3', '--1', '-', 'dix'])(
    '%j is no integer',
    (text) => expect(readInteger(text)).toBeNaN(),
  );

  test.each([
    ['1,5', 1.5, 1.5],
    ['-.5', -0.5, -0.5],
    ['1,000', 1, 1000],
    ['1.000', 1000, 1],
    ['0,125', 0.125, 0.125],
    ['1 234,5', 1234.5, 1234.5],
    ['1,234.5', 1234.5, 1234.5],
    ['1,2,3', NaN, NaN],
  ])('with decimals, %j is %d in French and %d in English', (text, french, english) => {
    expect([readDecimal(text, 'fr'), readDecimal(text, 'en-GB')]).toEqual([french, english]);
  });

  test('any integer is read back as a language writes it', () => {
    fc.assert(
      fc.property(fc.integer(), fc.constantFrom('fr', 'en', 'de', 'de-CH', 'sv'), (number, locale) => {
        expect(readInteger(number.toLocaleString(locale))).toBe(number);
      }),
      { seed: 1 },
    );
  });
});
