// Twenty simulated pupils, so that one person can try a quiz. They watch the quiz's message and press its buttons,
// as any member would.
import {
  createActor,
  createUser,
  flatten,
  isPrivate,
  submitModal,
  useComponent,
  type Actor,
  type LoopbackDiscord,
  type Message,
} from '../discord/index.ts';
import { SERVER_ID } from './guild.ts';

const NAMES =
  'Inès Malo Jade Yanis Léa Noé Maya Sacha Lina Élio Anouk Idriss Rose Timéo Nour Basile Alma Ewen Zoé Gabin'.split(
    ' ',
  );
const LOOK_EVERY_MS = 250;
/** The shortest is longer than a double tap, and the longest still fits in the shortest question. */
const THINKING_MS = { least: 700, most: 4000 };
/** Matches the custom id of a player's button, such as `quiz-choose:id:position:choice`, without the choice. */
const PLAYER_BUTTON = /^quiz-(?<verb>join|choose|write):(?<quizId>\w+)(?::(?<position>\d+))?/;

/** Looks up a question's right answer, which the quiz's message does not show. */
export type Crib = (quizId: string, position: number) => Promise<{ choice: number | null; text: string } | undefined>;

interface Pupil {
  readonly actor: Actor;
  /** The share of questions that they get right. */
  readonly skill: number;
}

const PUPILS: readonly Pupil[] = NAMES.map((name, index) => ({
  actor: createActor(createUser(name, String(310000000000000001n + BigInt(index))), { guildId: SERVER_ID }),
  skill: 0.9 - (0.55 * index) / NAMES.length,
}));

export class Classmates {
  readonly #discord: LoopbackDiscord;
  readonly #crib: Crib;
  readonly #thinkingMs: typeof THINKING_MS;
  readonly #thinking = new Set<NodeJS.Timeout>();
  readonly #nextPressAt = new Map<Pupil, number>();
  #watching: NodeJS.Timeout | undefined;

  constructor(discord: LoopbackDiscord, crib: Crib = async () => undefined, thinkingMs = THINKING_MS) {
    this.#thinkingMs = thinkingMs;
    this.#discord = discord;
    this.#crib = crib;
  }

  /**
   * Makes the pupils join the quiz under way and play it to its end. Returns false if there is none. A second call
   * changes nothing.
   */
  call(): boolean {
    const quiz = [...this.#discord.messages.values()].findLast(isUnderWay);
    let lastButtonId = '';
    if (quiz) {
      this.#watching ??= setInterval(() => {
        if (!isUnderWay(quiz)) return this.dismiss();
        const [buttonId] = buttonsOf(quiz).flatMap((id) => PLAYER_BUTTON.exec(id)?.[0] ?? []);
        if (buttonId === undefined || buttonId === lastButtonId) return;
        lastButtonId = buttonId;
        for (const pupil of PUPILS) this.#think(pupil, () => this.#act(pupil, quiz, buttonId));
      }, LOOK_EVERY_MS);
    }
    return quiz !== undefined;
  }

  /** Stops the pupils and deletes their private messages, which nobody else can see. */
  dismiss(): void {
    clearInterval(this.#watching);
    this.#watching = undefined;
    for (const timer of this.#thinking) clearTimeout(timer);
    this.#thinking.clear();
    for (const message of this.#discord.messages.values()) {
      const readerId = isPrivate(message) && message.interaction_metadata?.user.id;
      if (PUPILS.some(({ actor }) => actor.user.id === readerId)) this.#discord.deleteMessage(message.id);
    }
  }

  #think(pupil: Pupil, act: () => Promise<void>): void {
    const { least, most } = this.#thinkingMs;
    const now = performance.now();
    // A pupil may still be about to join when the first question shows, and two close presses would be a double tap.
    const earliest = (this.#nextPressAt.get(pupil) ?? 0) + least;
    const pressAt = Math.max(earliest, now + least + Math.random() * (most - least));
    this.#nextPressAt.set(pupil, pressAt);
    const timer = setTimeout(() => {
      this.#thinking.delete(timer);
      act().catch((error: unknown) => console.warn(`A simulated player could not answer: ${String(error)}`));
    }, pressAt - now);
    this.#thinking.add(timer);
  }

  async #act({ actor, skill }: Pupil, quiz: Message, buttonId: string): Promise<void> {
    const { verb, quizId = '', position } = PLAYER_BUTTON.exec(buttonId)?.groups ?? {};
    const known = verb !== 'join' && Math.random() < skill ? await this.#crib(quizId, Number(position)) : undefined;
    const choice = verb === 'choose' ? `:${known?.choice ?? Math.floor(Math.random() * 4)}` : '';
    const exchange = this.#discord.send(useComponent(actor, quiz, buttonId + choice));
    if (!(await exchange.acknowledged()) || !exchange.modal) return;
    // Some of those who know drop the last letter.
    const reponse = known ? known.text.slice(0, Math.random() < skill ? undefined : -1) : '';
    this.#discord.send(submitModal(actor, exchange, { reponse: reponse || 'aucune idée' }));
  }
}

function isUnderWay(message: Message): boolean {
  return buttonsOf(message).some((id) => id.startsWith('quiz-steer:'));
}

function buttonsOf({ components }: Message): string[] {
  return flatten(components).flatMap((part) => (part.type === 2 && !part.disabled && part.custom_id) || []);
}
