import { APP_PERMISSIONS, Permission, useComponent, type Actor, type Message } from '../playground/discord/index.ts';
import { buttonIn } from './answers.ts';
import { actorOf, type Asker } from './asking.ts';
import { ENTRIES_EACH, storedEntryOf, type Population } from './population.ts';
import { entryOf } from './words.ts';

/** Sends one interaction and checks its answer. Each `turn` is given once. */
export type Step = (turn: number) => Promise<void>;

/** Does what must come first, such as opening tables, outside the measure. */
export type Workload = (asker: Asker, population: Population) => Step | Promise<Step>;

const BOUGHT = 'Item ajouté au sac';
const OPEN_SHOPS = 100;

/** Goes through every member before any comes again, in an order far from that of the database. */
export function memberAt(turn: number, { members }: Population): number {
  return (turn * 7919) % members;
}

/** A workload that needs no preparation. */
function byEachMember(act: (asker: Asker, member: number, turn: number) => Promise<void>, offset = 0): Workload {
  return (asker, population) => (turn) => act(asker, memberAt(turn + offset, population), turn);
}

export const ping = byEachMember((asker, member) => asker.run(actorOf(member), 'ping', {}, 'pong'));

export const view = byEachMember((asker, member, turn) => {
  const { key, value } = storedEntryOf(member, turn % ENTRIES_EACH);
  return asker.run(actorOf(member), 'dico voir', { cle: key }, value);
});

export const add = byEachMember((asker, member, turn) => {
  const { key, value } = entryOf(turn);
  return asker.run(actorOf(member), 'dico ajouter', { cle: `${key} ${turn}`, valeur: value }, 'Entrée ajoutée');
});

export const purchase = byEachMember((asker, member) =>
  asker.run(actorOf(member), 'shop', { objet: 'torche' }, BOUGHT),
);

/** The click brings the whole shop with it, for discord.js to read. */
export const purchaseByButton: Workload = async (asker, population) => {
  const shops: Message[] = [];
  while (shops.length < OPEN_SHOPS) shops.push(await asker.open(actorOf(shops.length), 'shop', {}, 'Bonjour'));
  // A hundred shops serve every member, so the id leaves out the mark of the bag that it was drawn for.
  return async (turn) => {
    await asker.ask(useComponent(actorOf(memberAt(turn, population)), at(shops, turn), 'shop-buy:torch:0'), BOUGHT);
  };
};

export const ranking = byEachMember((asker, member, turn) =>
  asker.run(actorOf(member), 'classement', { par: turn % 2 ? 'or' : 'victoires' }, 'Ton rang'),
);

function at<Value>(values: readonly Value[], turn: number): Value {
  const value = values[turn % values.length];
  if (value === undefined) throw new RangeError('There is nothing to take turns');
  return value;
}

/** A duel's card, without mana. */
export const CARD = /^\w+[♠♦♥♣]\uFE0E?$/;

const GAMES = {
  classique: { title: 'Bataille', button: /^Jouer$/, report: (move: number) => `**Pli ${move}**` },
  duel: { title: 'Duel', button: CARD, report: (move: number) => `Manche ${move} :` },
} as const;

interface Seat {
  readonly actor: Actor;
  message: Message;
  moves: number;
}

/** Moves against the bot at each table in turn. A finished game is replaced, at the cost of its last move. */
function playing(mode: keyof typeof GAMES, tables: number, appPermissions: bigint): Workload {
  const { title, button, report } = GAMES[mode];
  return async (asker, population) => {
    const deal = (actor: Actor): Promise<Message> =>
      asker.open(actor, 'bataille', { adversaire: asker.discord.bot, mode }, title);
    const seats: Seat[] = [];
    while (seats.length < tables) {
      const actor = actorOf(memberAt(seats.length, population), { appPermissions });
      seats.push({ actor, message: await deal(actor), moves: 0 });
    }
    return async () => {
      const seat = at(seats.splice(0, 1), 0);
      await asker.press(seat.actor, seat.message, button, report(++seat.moves));
      seats.push(buttonIn(seat.message, button) ? seat : { ...seat, message: await deal(seat.actor), moves: 0 });
    };
  };
}

/** So many tables that each move's drawing is saved on its own, as when people play. */
const tricks = playing('classique', 2500, APP_PERMISSIONS & ~Permission.attachFiles);

/** Discord refuses the first table's picture, after which the bot sends none in that channel for ten minutes. */
export const trick: Workload = async (asker, population) => {
  asker.discord.repliesNeedAttachFiles = true;
  const step = await tricks(asker, population);
  if (!asker.discord.refusals.shift()?.includes('Missing Permissions')) throw new Error('No picture was refused');
  return step;
};

const completion = byEachMember((asker, member, turn) => {
  const { key } = storedEntryOf(member, turn % ENTRIES_EACH);
  return asker.complete(actorOf(member), 'dico voir', 'cle', key.slice(0, 3), key);
}, 10_000);

const search = byEachMember((asker, member, turn) => {
  const { key } = storedEntryOf(member, turn % ENTRIES_EACH);
  return asker.run(actorOf(member), 'dico chercher', { texte: key.slice(2) }, key);
}, 20_000);

const bag = byEachMember((asker, member) => asker.run(actorOf(member), 'sac', {}, 'Bourse'), 30_000);
const daily = byEachMember((asker, member) => asker.run(actorOf(member), 'quotidien', {}, 'Voici ton or'), 40_000);

/** Twenty interactions, of which seven write and two are game moves with their picture. */
const MIX: readonly Workload[] = [
  [view, completion, add, view, playing('classique', 200, APP_PERMISSIONS)],
  [completion, purchase, view, ranking, search],
  [view, completion, add, view, playing('duel', 200, APP_PERMISSIONS)],
  [completion, purchaseByButton, bag, view, daily],
].flat();

export const mixed: Workload = async (asker, population) => {
  const prepared = new Map<Workload, Step>();
  for (const workload of new Set(MIX)) {
    const step = await workload(asker, population);
    let turns = 0;
    prepared.set(workload, () => step(turns++));
  }
  const steps = MIX.flatMap((workload) => prepared.get(workload) ?? []);
  return (turn) => at(steps, turn)(turn);
};
