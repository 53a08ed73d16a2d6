import type { WebSocket } from 'ws';
import { shardOf, snowflake } from './ids.ts';

const REPLAYABLE_EVENTS = 2000;

/** One shard's stream of events. It outlives its socket, so that the shard can resume. */
export class Session {
  readonly id = snowflake();
  readonly shard: readonly [id: number, count: number];
  readonly intents: number;
  socket: WebSocket | undefined;
  #sequence = 0;
  readonly #recent = new Map<number, string>();

  constructor(socket: WebSocket, shard: readonly [number, number], intents: number) {
    this.socket = socket;
    this.shard = shard;
    this.intents = intents;
  }

  serves(guildId: string | null): boolean {
    return shardOf(guildId, this.shard[1]) === this.shard[0];
  }

  dispatch(event: string, json: string): void {
    this.#sequence += 1;
    const frame = `{"op":0,"s":${this.#sequence},"t":"${event}","d":${json}}`;
    this.#recent.set(this.#sequence, frame);
    this.#recent.delete(this.#sequence - REPLAYABLE_EVENTS);
    this.socket?.send(frame);
  }

  /** Replays what came after `lastSeen`. False if that goes too far back. */
  resume(socket: WebSocket, lastSeen: number): boolean {
    if (lastSeen < this.#sequence - REPLAYABLE_EVENTS) return false;
    this.socket = socket;
    for (const [sequence, frame] of this.#recent) if (sequence > lastSeen) socket.send(frame);
    this.dispatch('RESUMED', '{}');
    return true;
  }
}
