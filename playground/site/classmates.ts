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
import { SERVER_ID } from './members.ts';

const NAMES =
  'Inès Malo Jade Yanis Léa Noé Maya Sacha Lina Élio Anouk Idriss Rose Timéo Nour Basile Alma Ewen Zoé Gabin'.split(
    ' ',
  );
const LOOK_EVERY_MS = 250;
/** The least is longer than a double tap, and the most is shorter than the shortest question. */
const THINKING_MS = { least: 700, most: 4000 };
/** The buttons on which a player acts, as in `quiz-choose:id:position:choice`. */
const CUE = /^quiz-(?<verb>join|choose|write):(?<quizId>\w+)(?::(?<position>\d+))?/;

/** What a pupil who knows the word would give. The message never tells. */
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

function buttonsOf({ components }: Message): string[] {
  return flatten(components).flatMap((part) => (part.type === 2 && !part.disabled && part.custom_id) || []);
}

function isUnderWay(message: Message): boolean {
  return buttonsOf(message).some((id) => id.startsWith('quiz-steer:'));
}

/** A simulated class, which joins the channel's quiz and plays it to its end through the same buttons as anyone. */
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

  /** False if no quiz is under way. Calling them twice changes nothing. */
  call(): boolean {
    const quiz = [...this.#discord.messages.values()].findLast(isUnderWay);
    let lastCue = '';
    if (quiz) {
      this.#watching ??= setInterval(() => {
        if (!isUnderWay(quiz)) return this.dismiss();
        const [cue] = buttonsOf(quiz).flatMap((id) => CUE.exec(id)?.[0] ?? []);
        if (cue === undefined || cue === lastCue) return;
        lastCue = cue;
        for (const pupil of PUPILS) this.#think(pupil, () => this.#act(pupil, quiz, cue));
      }, LOOK_EVERY_MS);
    }
    return quiz !== undefined;
  }

  /** They take their private messages with them, which nobody else can see. */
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

  async #act({ actor, skill }: Pupil, quiz: Message, cue: string): Promise<void> {
    const { verb, quizId = '', position } = CUE.exec(cue)?.groups ?? {};
    const known = verb !== 'join' && Math.random() < skill ? await this.#crib(quizId, Number(position)) : undefined;
    const choice = verb === 'choose' ? `:${known?.choice ?? Math.floor(Math.random() * 4)}` : '';
    const exchange = this.#discord.send(useComponent(actor, quiz, cue + choice));
    if (!(await exchange.acknowledged()) || !exchange.modal) return;
    // Some of those who know drop the last letter.
    const reponse = known ? known.text.slice(0, Math.random() < skill ? undefined : -1) : '';
    this.#discord.send(submitModal(actor, exchange, { reponse: reponse || 'aucune idée' }));
  }
}
