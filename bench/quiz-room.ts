import { setTimeout as sleep } from 'node:timers/promises';
import {
  flatten,
  isPrivate,
  textsOf,
  useComponent,
  type Actor,
  type Gesture,
  type LoopbackDiscord,
  type Message,
} from '../playground/discord/index.ts';
import { within } from '../src/time/within.ts';
import { answerTo, messagesOf } from './answers.ts';
import { actorOf, click, command } from './asking.ts';
import { SCHOOL, upTo, userOf } from './population.ts';

const PATIENCE_MS = 30_000;
const LOOK_EVERY_MS = 10;
/** More than any class has. */
const SEATS = 1000;

/** By message, since a Discord tells only one listener of its changes. */
const watchers = new Map<string, () => unknown>();

export interface Played {
  /** Each answer's, from when it was due. */
  readonly waits: number[];
  /** How long after its time each question's reveal was shown. */
  readonly offsets: number[];
  /** Answers that were acknowledged, and that the host's file lacks. */
  readonly uncounted: number;
}

/** One quiz on its host's own dictionary, in a server of its own. */
export class Classroom {
  readonly #discord: LoopbackDiscord;
  readonly #host: Actor;
  readonly #firstPlayer: number;
  readonly #seconds: number;
  readonly #message: Message;

  static async open(discord: LoopbackDiscord, guildId: string, host: number, seconds: number): Promise<Classroom> {
    const actor = actorOf(host, { guildId });
    const { exchange, text } = await answerTo(
      discord,
      command(discord, actor, 'quiz', { dico: userOf(host).id, secondes: seconds }),
    );
    const { message } = exchange;
    if (!message || !text?.includes('Quiz')) throw new Error(`/quiz got ${text ?? 'no answer in time'}`);
    return new Classroom(discord, actor, SCHOOL.characters + SEATS * host, seconds, message);
  }

  private constructor(discord: LoopbackDiscord, host: Actor, firstPlayer: number, seconds: number, message: Message) {
    this.#discord = discord;
    this.#host = host;
    this.#firstPlayer = firstPlayer;
    this.#seconds = seconds;
    this.#message = message;
  }

  async seat(players: number): Promise<void> {
    await Promise.all(
      upTo(players).map((seat) => this.#ask(click(this.#player(seat), this.#message, /Participer/), 'Tu participes')),
    );
  }

  /** Each question's answers are spread evenly over `withinMs`. The host stops at the last one's reveal. */
  async play(questions: number, players: number, withinMs: number): Promise<Played> {
    const [waits, offsets]: [number[], number[]] = [[], []];
    for (const position of upTo(questions)) {
      const shown = this.#shows(new RegExp(`Question ${position + 1} sur[^]*Fin <t`));
      const [shownAt] = await Promise.all([shown, position === 0 && this.#press(/Lancer/)]);
      const choices = flatten(this.#message.components).flatMap(
        (part) => (part.type === 2 && part.custom_id?.startsWith('quiz-choose') && part.custom_id) || [],
      );
      const answering = upTo(players).map(async (seat) => {
        const dueAt = shownAt + (seat * withinMs) / players;
        await sleep(Math.max(0, dueAt - performance.now()));
        await this.#ask(
          useComponent(this.#player(seat), this.#message, choices[seat % choices.length] ?? ''),
          'enregistrée',
        );
        waits.push(performance.now() - dueAt);
      });
      const [closedAt] = await Promise.all([this.#shows(/Question suivante/), ...answering]);
      offsets.push(closedAt - shownAt - 1000 * this.#seconds);
    }
    await Promise.all([this.#shows(/Quiz arrêté/), this.#press(/Arrêter/)]);
    const { exchange } = await answerTo(this.#discord, click(this.#host, this.#message, /Résultats/));
    const [file] = [exchange.message, ...exchange.followUps]
      .flatMap((each) => each?.attachments ?? [])
      .filter(({ filename }) => filename.endsWith('.csv'));
    const csv = Buffer.from(this.#discord.chat.files.get(file?.id ?? '') ?? []).toString();
    return { waits, offsets, uncounted: Math.abs(waits.length - (csv.match(/;(?:Juste|Faux)/g)?.length ?? 0)) };
  }

  #player(seat: number): Actor {
    return actorOf(this.#firstPlayer + seat, { guildId: this.#host.guildId });
  }

  #press(label: RegExp): Promise<void> {
    return this.#ask(click(this.#host, this.#message, label), '');
  }

  /** Unlike an `Asker`, leaves the token alive: the bot redraws the quiz with it, or removes its receipt. */
  async #ask(gesture: Gesture, expected: string): Promise<void> {
    const exchange = this.#discord.send(gesture);
    if (!(await exchange.acknowledged())) throw new Error(`${JSON.stringify(gesture.data)} got no answer in time`);
    // After a deferral the quiz may be redrawn at any time, and the receipt is a message of its own.
    const receipt = (): Message | undefined => messagesOf(exchange).find(isPrivate);
    while (expected && !receipt() && exchange.age < PATIENCE_MS) await sleep(LOOK_EVERY_MS);
    const text = textsOf(receipt() ?? this.#message).join('\n');
    if (!text.includes(expected)) throw new Error(`${JSON.stringify(gesture.data)} got ${text}`);
  }

  /** Gives the moment at which Discord next takes such a drawing of the quiz. */
  #shows(pattern: RegExp): Promise<number> {
    const { id } = this.#message;
    const seen = new Promise<number>((resolve) => {
      watchers.set(id, () => pattern.test(textsOf(this.#message).join('\n')) && resolve(performance.now()));
    });
    this.#discord.chat.onChange = (message) => watchers.get(message.id)?.();
    return within(PATIENCE_MS, seen, new Error(`The quiz never showed ${pattern}`));
  }
}
