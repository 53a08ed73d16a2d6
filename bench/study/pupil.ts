import { submitModal, textsOf, type Actor, type Gesture, type Message } from '../../playground/discord/index.ts';
import { POWER_LIMIT } from '../../src/limits/dictionary.ts';
import { actorOf, click, type Asker } from '../asking.ts';
import { upTo } from '../population.ts';
import { entryOf } from '../words.ts';

export const MODES = ['cartes', 'choix', 'ecrit'] as const;
export type Mode = (typeof MODES)[number];

const LETTERS = ['A', 'B', 'C', 'D'];
const VALUES = new Map(
  upTo(2 ** POWER_LIMIT)
    .map(entryOf)
    .map(({ key, value }) => [key, value]),
);

/** A member in a sitting, who misses one word in five and, when typing, slips on another. */
export class Pupil {
  readonly #asker: Asker;
  readonly #actor: Actor;
  readonly #mode: Mode;
  readonly #message: Message;
  #answers = 0;

  static async sit(
    asker: Asker,
    member: number,
    mode: Mode,
    options: { dico?: string; tout?: true } = {},
  ): Promise<Pupil> {
    const actor = actorOf(member);
    return new Pupil(asker, actor, mode, await asker.open(actor, 'dico reviser', { mode, ...options }, 'Carte 1'));
  }

  private constructor(asker: Asker, actor: Actor, mode: Mode, message: Message) {
    this.#asker = asker;
    this.#actor = actor;
    this.#mode = mode;
    this.#message = message;
  }

  /** Gives the wait from the answer to the next question. Turning the card or opening the form comes before. */
  async answer(): Promise<number> {
    const knows = ++this.#answers % 5 !== 0;
    const slips = this.#mode === 'ecrit' && this.#answers % 5 === 2;
    const asked = this.#askedKey();
    const value = VALUES.get(asked) ?? '';
    const gesture = await this.#answerTo(slips ? value.replace(/.\.$/, 'z.') : value, knows);
    const verdict = slips ? 'Presque' : knows ? 'Juste' : 'Faux';
    const since = performance.now();
    await this.#asker.ask(gesture, this.#mode === 'cartes' ? '' : verdict);
    const wait = performance.now() - since;
    if (this.#askedKey() === asked) throw new Error(`The sitting did not move on from "${asked}"`);
    return wait;
  }

  #askedKey(): string {
    const shown = textsOf(this.#message).join('\n');
    const key = /(?:🧠|🔁).*\n\*\*(.+)\*\*/.exec(shown)?.[1];
    if (!key) throw new Error(`No word is asked in:\n${shown}`);
    return key;
  }

  async #answerTo(value: string, knows: boolean): Promise<Gesture> {
    const press = (label: RegExp): Gesture => click(this.#actor, this.#message, label);
    if (this.#mode === 'cartes') {
      await this.#asker.ask(press(/Voir la réponse/), value);
      return press(knows ? /^Bien/ : /^À revoir/);
    }
    if (this.#mode === 'ecrit') {
      const opener = await this.#asker.ask(press(/^Répondre/), '');
      return submitModal(this.#actor, opener, { reponse: knows ? value : 'Se dit de tout autre chose.' });
    }
    const shown = textsOf(this.#message).join('\n');
    const letter = LETTERS.find((each) => shown.includes(`**${each}.** ${value}`) === knows);
    return press(new RegExp(`^${letter}$`));
  }
}
