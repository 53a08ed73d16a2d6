import { snowflake } from './ids.ts';
import { Flag, type Actor, type Message } from './model.ts';
import type { Choice } from './shapes/commands.ts';
import type { Modal } from './shapes/modal.ts';

export const CALLBACK_WINDOW_MS = 3000;
export const TOKEN_LIFETIME_MS = 15 * 60_000;

/** Something a member does, ready to be sent to the bot. */
export interface Gesture {
  actor: Actor;
  type: number;
  data: object;
  /** The command's full name, as shown above its reply. */
  name?: string;
  /** The message that holds the component used, or the component that opened the form. */
  source?: Message;
  /** The type of the option being completed. */
  focusedType?: number;
}

/** One interaction, and all that the bot has answered to it. */
export class Exchange {
  readonly id = snowflake();
  readonly token = `interaction-token-${this.id}`;
  readonly gesture: Gesture;
  readonly followUps: Message[] = [];
  /** On the clock of `performance.now()`, as is `acknowledgedAt`. */
  sentAt = performance.now();
  acknowledgedAt: number | undefined;
  callback: number | undefined;
  /** What `@original` means: the reply, or the message updated. */
  message: Message | undefined;
  modal: Modal | undefined;
  choices: Choice[] | undefined;
  /** The gateway event, as it was first sent. */
  event = '';
  readonly #watchers = new Set<() => void>();

  constructor(gesture: Gesture) {
    this.gesture = gesture;
  }

  get age(): number {
    return performance.now() - this.sentAt;
  }

  /** Whether the callback came within Discord's three seconds. */
  acknowledged(): Promise<boolean> {
    return this.#until(() => this.callback !== undefined, CALLBACK_WINDOW_MS - this.age);
  }

  /** Whether the callback came and, if it deferred the reply, the reply too. */
  async answered(patienceMs = 30_000): Promise<boolean> {
    return (await this.acknowledged()) && this.#until(() => !((this.message?.flags ?? 0) & Flag.loading), patienceMs);
  }

  changed(): void {
    for (const watcher of this.#watchers) watcher();
  }

  #until(holds: () => boolean, timeoutMs: number): Promise<boolean> {
    if (holds()) return Promise.resolve(true);
    return new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        this.#watchers.delete(watcher);
        resolve(holds());
      };
      const watcher = (): void => {
        if (holds()) finish();
      };
      const timer = setTimeout(finish, timeoutMs);
      this.#watchers.add(watcher);
    });
  }
}
