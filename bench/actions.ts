// What members do in the scenarios: single commands, the mix of a busy bot, and a quiz from its lobby to its podium.
import { textsOf, type LoopbackDiscord, type Message } from '../playground/discord/index.ts';
import { findButtons, makeWord, Member, OTHER_SERVER, range, waitUntil } from './members.ts';
import { sendOnSchedule, type Action } from './timing.ts';

/** Makes an action in which the first `members` members take turns. */
export type Activity = (discord: LoopbackDiscord, members: number) => Action;

/** Goes through every member before any comes again, in an order far from that of the database. */
function byEachMember(act: (member: Member, turn: number) => Promise<void>, server?: string): Activity {
  return (discord, members) => (turn) => act(new Member(discord, (turn * 7919) % members, server), turn);
}

function readOwnWord(member: Member, turn: number): Promise<void> {
  const { key, value } = member.ownWord(turn);
  return member.run('dico voir', { cle: key }, value);
}

export const ping = byEachMember((member) => member.run('ping', {}, 'pong'));
export const read = byEachMember(readOwnWord);
export const readAsBystander = byEachMember(readOwnWord, OTHER_SERVER);

export const addWord = byEachMember((member, turn) => {
  const { key, value } = makeWord(turn);
  return member.run('dico ajouter', { cle: `${key} ${turn}`, valeur: value }, 'Mot ajouté');
});

/** A bag holds five items, so each member can take five turns. */
export const buy = byEachMember((member) => member.run('shop', { objet: 'torche' }, 'Item ajouté au sac'));

const complete = byEachMember((member, turn) => {
  const { key } = member.ownWord(turn);
  return member.complete('dico voir', 'cle', key.slice(0, 3), key);
});

const search = byEachMember((member, turn) => {
  const { key } = member.ownWord(turn);
  return member.run('dico chercher', { texte: key.slice(2) }, key);
});

const showRanking = byEachMember((member) => member.run('classement', { par: 'or' }, 'Ton rang'));
const showBag = byEachMember((member) => member.run('sac', {}, 'Bourse'));
/** Each member can take one turn. */
const claimDaily = byEachMember((member) => member.run('quotidien', {}, 'Voici ton or'));

const GAMES = {
  classique: { title: 'Bataille', button: /^Jouer$/, report: (move: number) => `**Pli ${move}**` },
  duel: { title: 'Duel', button: /^\w+[♠♦♥♣]\uFE0E?$/, report: (move: number) => `Manche ${move} :` },
};

/** Opens tables against the bot, and gives an action that moves at each in turn. A finished game is replaced. */
async function openTables(discord: LoopbackDiscord, mode: keyof typeof GAMES, count: number): Promise<Action> {
  const { title, button, report } = GAMES[mode];
  const waiting: { player: Member; message: Message; moves: number }[] = [];
  async function deal(player: Member): Promise<void> {
    const message = await player.open('bataille', { adversaire: discord.bot, mode }, title);
    waiting.push({ player, message, moves: 0 });
  }
  for (const number of range(count)) await deal(new Member(discord, number));
  return async () => {
    const table = waiting.shift();
    if (!table) throw new Error('Every table is still waiting for the answer to its move');
    await table.player.press(table.message, button, report(++table.moves));
    if (findButtons(table.message, button).length > 0) waiting.push(table);
    else await deal(table.player);
  };
}

/** Twenty interactions, over and over. Seven write, of which two are game moves with a picture. */
export async function prepareMix(discord: LoopbackDiscord, members: number): Promise<Action> {
  const tables = members / 25;
  const [trick, duelMove] = [await openTables(discord, 'classique', tables), await openTables(discord, 'duel', tables)];
  const mix: Activity[] = [
    [read, complete, addWord, read, () => trick],
    [complete, buy, read, showRanking, search],
    [read, complete, addWord, read, () => duelMove],
    [complete, buy, showBag, read, claimDaily],
  ].flat();
  // Each activity counts its own turns, so that it reaches every member.
  const turns = new Map<Activity, number>();
  return (turn) => {
    const activity = mix[turn % mix.length] ?? read;
    const ownTurn = turns.get(activity) ?? 0;
    turns.set(activity, ownTurn + 1);
    return activity(discord, members)(ownTurn);
  };
}

const QUIZ = { questions: 3, secondes: 5 };
const ANSWERS_WITHIN_SECONDS = 2;
/** Any button but the host's. */
const CHOICE = /^(?!(?:Pause|Passer|Arrêter)$)/;

/** Plays a quiz on its host's dictionary, and gives the wait for each answer. Nobody joins before the first question. */
export async function playQuiz(discord: LoopbackDiscord, players: number): Promise<number[]> {
  const host = new Member(discord, 0);
  await host.run('dico ouvrir', { nom: 'Classe' }, 'Classe');
  await host.pasteWords();
  const quiz = await host.open('quiz', { dico: 'Classe', ...QUIZ }, 'Quiz');
  async function expectShown(pattern: RegExp): Promise<void> {
    const text = (): string => textsOf(quiz).join('\n');
    await waitUntil(() => pattern.test(text()));
    if (!pattern.test(text())) throw new Error(`The quiz never showed ${pattern}, but:\n${text()}`);
  }

  await host.press(quiz, /Lancer/, 'Question 1');
  const waits: number[] = [];
  for (const index of range(QUIZ.questions)) {
    await expectShown(new RegExp(`Question ${index + 1} sur[^]*Fin <t`));
    const answer: Action = (seat) => new Member(discord, 1 + seat).press(quiz, CHOICE, 'enregistrée');
    waits.push(...(await sendOnSchedule(answer, players / ANSWERS_WITHIN_SECONDS, (seat) => seat < players)));
  }
  await expectShown(/Quiz terminé/);

  const results = await host.download(quiz, /Résultats/, 'Voici les résultats');
  const counted = results.match(/;(?:Juste|Faux)/g)?.length ?? 0;
  if (counted !== waits.length) throw new Error(`The results hold ${counted} answers of ${waits.length}`);
  return waits;
}
