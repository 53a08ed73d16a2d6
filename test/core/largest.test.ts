// Every kind of message must fit Discord's limits at its largest. The loopback Discord refuses one that does not, and
// `startWorld` then fails the test, so the assertions here only prove that each message was reached, and was full.
// Other tests do the same for one entry, the list and 25 dictionaries (test/dictionary), and a duel (faults/fuzz).
import { describe, expect, test } from 'vitest';
import { alignTexts, dicoTexts, misreadTexts } from '../../commands/dictionary/texts.ts';
import { ENTRY_VALUE_ROOM } from '../../commands/dictionary/views.ts';
import { helpTexts } from '../../commands/help/texts.ts';
import { listTexts } from '../../commands/lists/texts.ts';
import { quizTexts } from '../../commands/quiz/texts.ts';
import { studyTexts } from '../../commands/study/texts.ts';
import { tournamentTexts } from '../../commands/tournaments/texts.ts';
import { warTexts } from '../../commands/war/texts.ts';
import type { Message } from '../../playground/discord/index.ts';
import { CAPTION_LIMIT, CATALOGUE_LIMIT, ITEM_NAME_LIMIT, PRICE_LIMIT } from '../../src/character/items.ts';
import { BAG_SLOTS, CHARACTER_NAME_LIMIT } from '../../src/character/rules.ts';
import { commonTexts } from '../../src/core/i18n/texts.ts';
import { HOUR_MS } from '../../src/core/time.ts';
import {
  CHAPTER_NAME_LIMIT,
  DICTIONARY_NAME_LIMIT,
  KEY_LIMIT,
  NOTE_LIMIT,
  VALUE_LIMIT,
} from '../../src/dictionary/limits.ts';
import { QUIZ_QUESTIONS } from '../../src/quiz/rules.ts';
import { REWARD_LIMIT, ROLE_DAYS_LIMIT, STOCK_LIMIT } from '../../src/rewards/rules.ts';
import { GOLD_LIMIT } from '../../src/settings/settings.ts';
import { MOST_ENTRANTS } from '../../src/tournaments/rules.ts';
import { buttons, read, type Answer, type Member } from '../support/member.ts';
import { withRoles } from '../support/scenes.ts';
import { startWorld, type World } from '../support/world.ts';

const several = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));

/** Numbered from 100, so that no two are the same, then dense with markdown, which escaping doubles. */
const long = (limit: number, index = 0) => String(100 + index).padEnd(limit, '*');
const key = (index: number) => long(KEY_LIMIT, index);
/** With any more markdown, a value would go in a code block, which is shorter. */
const value = (index: number) => long(ENTRY_VALUE_ROOM - VALUE_LIMIT, index).padEnd(VALUE_LIMIT, ' mot');
const LIST = long(DICTIONARY_NAME_LIMIT);

/** How many of those texts a message shows. */
const longTextsIn = (shown: Answer | Message) =>
  ('text' in shown ? shown.text : read(shown)).match(/\d{3}\*{3}/g)?.length ?? 0;

function importWords({ discord }: World, member: Member, count: number, valueOf = value, options = {}) {
  const words = Object.fromEntries(several(count, (index) => [key(index), valueOf(index)]));
  return member.run('dico importer', { fichier: discord.upload('mots.json', JSON.stringify(words)), ...options });
}

describe.each(['fr', 'en'] as const)('at its largest, in %s', (language) => {
  const locale = language === 'en' ? 'en-US' : 'fr';
  const memberOf = (world: World, index = 0) =>
    world.member(long(CHARACTER_NAME_LIMIT, index), { locale, manager: true });
  const crowd = (world: World, count: number) => several(count, (index) => memberOf(world, index));

  async function withWords(count: number) {
    const world = await startWorld();
    const [author, others] = [memberOf(world, 11), crowd(world, 11)];
    await author.run('dico ouvrir', { nom: LIST });
    await importWords(world, author, count);
    return { world, author, others };
  }

  /** Misses this many words of a typed session, and finds each one when it comes back so that new ones follow. */
  async function miss(member: Member, message: Message, count: number) {
    for (const missed = new Set<number>(); missed.size < count;) {
      const asked =
        Number(
          read(message)
            .match(/\d{3}(?=\*{3})/g)!
            .at(-1),
        ) - 100;
      const reponse = key(missed.has(asked) ? asked : 99);
      missed.add(asked);
      await member.submit(await member.press(message, studyTexts[language].answer), { reponse });
    }
  }

  test('every page of the help', async () => {
    const settings = { CONTACT: long(200), PRIVACY_POLICY_URL: 'https://example.org/'.padEnd(500, 'a') };
    const member = memberOf(await startWorld({ settings }));
    const { message } = await member.run('aide');
    for (const topic of Object.values(helpTexts[language].topics).toReversed())
      expect((await member.press(message, topic)).text).toContain(settings.CONTACT);
  });

  test('a dictionary, its imports and its history', async () => {
    const { world, author } = await withWords(30);
    const replaced = await importWords(world, author, 30, (index) => value(index + 30), { remplacer: true });
    const answers = [
      replaced,
      await author.press(replaced.message, misreadTexts[language].open),
      await author.run('dico chercher', { texte: 'mot' }),
      await author.run('dico cases', { case: 8 }),
      await author.run('dico voir', { cle: `${key(0).slice(0, -1)}_` }),
      await author.run('dico supprimer', { cle: key(29) }),
    ];
    for (let index = 0; index < 26; index++)
      answers.push(await author.run('dico ajouter', { cle: key(index), valeur: value(index) }));
    answers.push(await author.run('dico etat'), await author.run('dico vider'));

    const { message } = await author.run('dico voir', { cle: key(0), public: true });
    const reader = memberOf(world, 1);
    await reader.run('dico ajouter', { cle: key(0), valeur: value(1) });
    answers.push(await reader.press(message, /./));
    expect(answers.map(longTextsIn)).not.toContain(0);
  });

  test.each(['*', '`', '😀', '#\n', ' mot', '*mot '])('an entry with a note and a chapter, of %j', async (piece) => {
    const { author } = await withWords(1);
    await author.press((await author.run('dico publier')).message, listTexts[language].publish);
    const filled = (limit: number, index: number) =>
      Array.from(long(6, index) + piece.repeat(limit))
        .slice(0, limit)
        .join('');
    const { edit, remove } = dicoTexts[language];
    const answers: Answer[] = [];
    for (const valueOf of [value, (index: number) => filled(VALUE_LIMIT, index)]) {
      const entry = (index: number) => ({
        cle: key(index),
        valeur: valueOf(index),
        note: filled(NOTE_LIMIT, index),
        chapitre: long(CHAPTER_NAME_LIMIT, index),
      });
      answers.push(await author.run('dico ajouter', entry(1)));
      const [viewed, stale] = [
        await author.run('dico voir', { cle: key(1) }),
        await author.run('dico voir', { cle: key(1) }),
      ];
      // The first is refused, as its key is taken.
      for (const typed of [
        entry(0),
        entry(2),
        { note: entry(3).note },
        { ...entry(4), note: entry(3).note },
        { note: '' },
        entry(5),
      ])
        answers.push(await author.submit(await author.press(viewed.message, edit), typed));
      answers.push(viewed, await author.press(stale.message, remove));
      await author.press(stale.message, remove);
      for (const index of [6, 7]) {
        const form = await author.runOnMessage('Ajouter au dico', 'mot');
        answers.push(await author.submit(form, { ...entry(index), cle: key(6) }));
      }
    }
    expect(Math.min(...answers.map(longTextsIn))).toBeGreaterThanOrEqual(4);
  });

  test('a search that matches notes, and the list of a chapter', async () => {
    const { author } = await withWords(1);
    const chapitre = long(CHAPTER_NAME_LIMIT);
    // Once escaped, this just fills an excerpt.
    const dense = (text: string) => `100${'*'.repeat(12)}${text}`.padEnd(68, 'o');
    for (let index = 0; index < 15; index++)
      await author.run('dico ajouter', { chapitre, cle: key(index), valeur: dense('v'), note: dense('note') });
    expect(longTextsIn(await author.run('dico chercher', { texte: `note ${'*'.repeat(95)}` }))).toBe(31);
    expect(longTextsIn(await author.run('dico liste', { chapitre }))).toBeGreaterThan(16);
  });

  test('the questions about a published dictionary or a part of a name, and what is picked up', async () => {
    const { world, author, others } = await withWords(3);
    const { confirm } = commonTexts[language];
    const publishOpen = async (member: Member) =>
      (await member.press((await member.run('dico publier')).message, listTexts[language].publish)).message;
    const pickUp = async (valeur: string) =>
      author.submit(await author.runOnMessage('Ajouter au dico', 'mot'), { cle: key(0), valeur });
    await author.run('dico ouvrir', { nom: 'Mon dico' });
    await author.run('dico ouvrir', { nom: LIST });
    await publishOpen(author);
    const question = await importWords(world, author, 30, (index) => value(index + 30), { remplacer: true });
    const answers = [
      question,
      await author.press(question.message, confirm),
      await pickUp(value(0)),
      await pickUp(value(1)),
    ];

    for (const other of others) {
      await other.run('dico ouvrir', { nom: LIST });
      await importWords(world, other, 1);
      await publishOpen(other);
    }
    const reader = memberOf(world, 12);
    for (let index = 0; index < 12; index++) {
      await reader.run('dico ouvrir', { nom: long(DICTIONARY_NAME_LIMIT, index + 1) });
      const item = { nom: long(ITEM_NAME_LIMIT, index), prix: PRICE_LIMIT, poids: '1', effet: long(CAPTION_LIMIT) };
      await reader.run('gestion objet', item);
    }
    const part = '*'.repeat(30);
    const opening = await reader.run('dico ouvrir', { nom: part });
    answers.push(await reader.run('quiz', { dico: LIST }), await reader.run('gestion objet', { nom: part }));
    expect(answers.map(longTextsIn)).not.toContain(0);
    expect([answers.slice(-2).map(longTextsIn), buttons(opening.message).length]).toEqual([[21, 18], 5]);
  });

  test('a course: its chapters, its dates, a follower who has every figure, and an alignment', async () => {
    const { world, author, others } = await withWords(1);
    const reader = others[0]!;
    const chapter = (index: number) => long(CHAPTER_NAME_LIMIT, index);
    const send = (size: number, keyOf: (index: number) => string) => {
      const rows = several(
        size,
        (index) => `${keyOf(index)};${value(index)};${long(NOTE_LIMIT)};${chapter(index % 16)}`,
      );
      const fichier = world.discord.upload('cours.csv', ['clé;valeur;Note;Chapitre', ...rows].join('\n'));
      return author.run('dico importer', { fichier, remplacer: true });
    };
    await send(80, key);
    for (let index = 0; index < 16; index++) await author.run('dico chapitre', { nom: chapter(index), pour: '30/09' });
    for (const owner of [...others.slice(1), author]) {
      if (owner !== author) {
        await owner.run('dico ouvrir', { nom: LIST });
        await importWords(world, owner, 1);
      }
      const { message } = await owner.press((await owner.run('dico publier')).message, listTexts[language].publish);
      await reader.press(message, listTexts[language].follow.open);
    }
    await reader.run('dico reglages', { nouvelles: 500 });
    const { message } = await reader.run('dico reviser', { mode: 'ecrit', sens: 'valeur' });
    await miss(reader, message, 25);
    for (let card = 0; card < 16; card++) await reader.select(message, studyTexts[language].setAside);
    const answers = [await reader.run('dico progres'), await reader.run('listes'), await author.run('dico suivi')];
    for (let index = 0; index < 9; index++) await author.run('dico chapitre', { nom: chapter(index), visible: false });
    answers.push(await author.run('dico chapitre'), await send(80, key));

    const report = await author.press(
      (await send(40, (index) => key(index + 100))).message,
      commonTexts[language].confirm,
    );
    answers.push(report, await author.press(report.message, alignTexts[language].button));
    expect(Math.min(...answers.map(longTextsIn))).toBeGreaterThanOrEqual(10);
    expect(longTextsIn(answers[0]!)).toBeGreaterThan(50);
  });

  test('a revision in each mode, its summary and the progress', async () => {
    const { author } = await withWords(50);
    await author.run('dico reglages', { nouvelles: 500 });
    const cards = (await author.run('dico reviser', { mode: 'cartes' })).message;
    // The first words are kept for the typed session, since one that is set aside is never among the hardest.
    for (let card = 0; card < 11; card++) {
      expect(longTextsIn(await author.press(cards, studyTexts[language].reveal))).toBeGreaterThan(1);
      await author.press(cards, studyTexts[language].grades.easy);
    }
    for (let card = 0; card < 26; card++) await author.select(cards, studyTexts[language].setAside);
    const typed = (await author.run('dico reviser', { mode: 'ecrit', sens: 'valeur' })).message;
    await miss(author, typed, 11);
    expect(longTextsIn(await author.select(typed, studyTexts[language].stop))).toBeGreaterThanOrEqual(10);
    expect(longTextsIn(await author.run('dico progres'))).toBeGreaterThanOrEqual(30);
    for (const sens of ['cle', 'valeur']) {
      const { message } = await author.run('dico reviser', { mode: 'choix', sens });
      expect(longTextsIn(await author.press(message, /^(?:A|1|\d{3}\*.*)$/))).toBeGreaterThan(1);
    }
  });

  test('the progress of many dictionaries', async () => {
    const member = memberOf(await startWorld());
    // Once escaped, this just fills the room that a name or a word is given.
    const dense = (index: number) => long(13, index).padEnd(DICTIONARY_NAME_LIMIT, 'o');
    for (let index = 0; index < 12; index++) {
      await member.run('dico ouvrir', { nom: dense(index) });
      for (const word of [0, 1]) await member.run('dico ajouter', { cle: dense(word), valeur: dense(word) });
      const { message } = await member.run('dico reviser', { mode: 'ecrit', dico: dense(index) });
      await member.select(message, studyTexts[language].setAside);
      await member.press(message, studyTexts[language].dontKnow);
    }
    expect(longTextsIn(await member.select((await member.run('dico progres')).message, /./))).toBe(41);
  });

  test('published lists, and the report on their followers', async () => {
    const { world, author, others } = await withWords(40);
    const publish = async (member: Member) =>
      (await member.press((await member.run('dico publier')).message, listTexts[language].publish)).message;
    for (const [index, follower] of others.entries()) {
      await follower.run('dico ouvrir', { nom: long(DICTIONARY_NAME_LIMIT, index + 1) });
      await follower.run('dico ajouter', { cle: key(0), valeur: value(0) });
      await publish(follower);
    }
    // The latest list comes first in /listes.
    await world.pass(HOUR_MS);
    const card = await publish(author);
    for (const follower of others) await follower.press(card, listTexts[language].follow.open);
    const { message } = await others[0]!.run('dico reviser', { mode: 'ecrit', sens: 'valeur', dico: LIST });
    await miss(others[0]!, message, 11);
    expect(longTextsIn(card)).toBeGreaterThanOrEqual(5);
    expect(longTextsIn(await author.run('dico suivi'))).toBeGreaterThanOrEqual(30);
    const shelf = await others[0]!.run('listes');
    expect(longTextsIn(shelf)).toBeGreaterThanOrEqual(10);
    expect(longTextsIn(await others[0]!.press(shelf.message, listTexts[language].browse))).toBeGreaterThanOrEqual(15);
  });

  test.each([
    ['choix', 'cle', QUIZ_QUESTIONS.max],
    ['choix', 'valeur', 4],
    ['ecrit', 'valeur', 4],
  ])('a quiz in mode %s that shows the %s', async (mode, sens, questions) => {
    const { world, author, others } = await withWords(QUIZ_QUESTIONS.max);
    const { message } = await author.run('quiz', { dico: LIST, mode, sens, questions });
    await author.press(message, quizTexts[language].start);
    for (const label of [quizTexts[language].pause, quizTexts[language].resume]) await author.press(message, label);
    for (let position = 0; position < questions; position++) {
      // The whole class plays the first questions, and one member goes on.
      for (const [index, player] of others.slice(0, position < 4 ? undefined : 1).entries()) {
        if (mode === 'choix')
          await player.click(
            message,
            buttons(message).filter(({ custom_id }) => custom_id!.startsWith('quiz-choose'))[index % 4]!.custom_id!,
          );
        else await player.submit(await player.press(message, quizTexts[language].answer), { reponse: key(index) });
      }
      await world.pass(HOUR_MS);
      await world.pass(HOUR_MS);
    }
    expect(longTextsIn(message)).toBeGreaterThan(3);
    // These two never give the same answer, so at least one has made a mistake.
    const mistakes = await Promise.all(
      others.slice(0, 2).map((player) => player.press(message, quizTexts[language].mistakes)),
    );
    expect(Math.max(...mistakes.map(longTextsIn))).toBeGreaterThan(1);
    expect((await author.press(message, quizTexts[language].results)).files).toHaveLength(1);
  });

  test('the shop, a bag, the vouchers, the ledger and a game', async () => {
    const { world, alice, roles, pass } = await withRoles({ settings: { BOT_LANGUAGE: language } });
    const [buyer, other] = [memberOf(world), memberOf(world, 1)];
    await alice.run('gestion reglages', { bourse: GOLD_LIMIT, quotidien: GOLD_LIMIT });
    const item = (index: number) => `${long(ITEM_NAME_LIMIT, index)};${PRICE_LIMIT};1,999;${long(CAPTION_LIMIT)}`;
    const send = (lines: string[]) =>
      alice.run('gestion catalogue', { fichier: world.discord.upload('items.csv', lines.join('\n')) });
    const refused = await send(several(CATALOGUE_LIMIT, (index) => item(index).replace('1,999', long(50))));
    const replaced = await send(several(CATALOGUE_LIMIT, item));
    expect([refused.files.length, replaced.files.length]).toEqual([1, 1]);

    await buyer.run('quotidien');
    const answers = [await buyer.run('shop', { objet: '***' })];
    for (let index = 0; index < REWARD_LIMIT; index++) {
      const nom = long(ITEM_NAME_LIMIT, CATALOGUE_LIMIT + index);
      const role = index % 2 ? { role: roles.create(nom), jours: ROLE_DAYS_LIMIT } : {};
      await alice.run('gestion recompense', { nom, prix: PRICE_LIMIT, stock: STOCK_LIMIT, ...role });
      await alice.run('gestion or', { membre: buyer, montant: GOLD_LIMIT });
      expect((await buyer.run('shop', { objet: nom })).text).toContain('✅');
    }
    await pass();
    // Twelve gifts fill a page of the ledger, and the last ones stay in the bag.
    for (let gift = 0; gift < 12; gift++) {
      await alice.run('gestion or', { membre: other, montant: GOLD_LIMIT });
      await other.run('shop', { objet: '200' });
      await other.run('donner', { membre: buyer, or: PRICE_LIMIT, objet: long(ITEM_NAME_LIMIT, 199) });
      if (gift >= 12 - BAG_SLOTS) continue;
      const question = await buyer.press((await buyer.run('sac')).message, /Vendre|Sell/);
      await buyer.press(question.message, commonTexts[language].confirm);
    }
    answers.push(await buyer.run('shop', { objet: '200' }), await alice.run('gestion bons'));
    answers.push(await alice.run('gestion journal', { membre: buyer }), await buyer.run('sac'));
    expect(Math.min(...answers.map(longTextsIn))).toBeGreaterThanOrEqual(10);

    const { message } = await buyer.run('bataille', { adversaire: other, mise: GOLD_LIMIT });
    await other.press(message, warTexts[language].answers.accept);
    for (const player of [buyer, other]) await player.press(message, warTexts[language].playAll);
    expect(longTextsIn(await buyer.press(message, warTexts[language].showDeal))).toBe(2);
  });

  test('a full tournament to its end, and the ranking of its players', async () => {
    const world = await startWorld({ settings: { GAME_TIMEOUT_SECONDS: '604800' } });
    const players = crowd(world, MOST_ENTRANTS);
    const host = players[0]!;
    await host.run('gestion reglages', { bourse: GOLD_LIMIT });
    const { message } = await host.run('tournoi', { entree: GOLD_LIMIT - 1 });
    for (const player of players) await player.press(message, tournamentTexts[language].enter);
    await host.press(message, tournamentTexts[language].start);
    await world.pass(0);
    // One game outlasts the first round, so that the message shows the results of the 31 others.
    await host.press(message, tournamentTexts[language].play);
    const table = (await players.at(-1)!.press(message, tournamentTexts[language].play)).message;
    await world.pass(HOUR_MS);
    expect(read(message).match(/✅/g)).toHaveLength(MOST_ENTRANTS / 2 - 1);
    await host.press((await host.press(table, warTexts[language].resign)).message, commonTexts[language].confirm);
    for (let round = 0; round < Math.log2(MOST_ENTRANTS); round++) {
      // A final that nobody comes to has no winner.
      if (!read(message).includes('🏆')) await players[1]!.press(message, tournamentTexts[language].play);
      await world.pass(HOUR_MS);
    }
    expect(read(message)).toContain('🏆');
    expect(longTextsIn(await players[40]!.run('classement', { par: 'or' }))).toBeGreaterThanOrEqual(10);
  });
});
