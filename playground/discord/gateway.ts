// The gateway: the WebSocket on which each shard identifies or resumes, and then receives its servers' events.
import type { Server } from 'node:http';
import { WebSocketServer, type WebSocket } from 'ws';
import * as z from 'zod';
import { APP_PERMISSIONS, JOINED_AT, memberPayload, shardOf, snowflake, type User } from './model.ts';
import { parseJson } from './refusal.ts';
import type { ServerRoles } from './state.ts';

const Op = {
  heartbeat: 1,
  identify: 2,
  presence: 3,
  resume: 6,
  invalidSession: 9,
  hello: 10,
  heartbeatAck: 11,
} as const;
const GUILDS_INTENT = 1;
const PRIVILEGED_INTENTS = (1 << 1) | (1 << 8) | (1 << 15);
/** After these close codes a client must identify anew. */
const FINAL_CLOSE_CODES = new Set([1000, 1001, 4003, 4004, 4005, 4007, 4008, 4009, 4010, 4011, 4012, 4013, 4014]);

const identity = z.object({ token: z.string(), intents: z.int(), shard: z.tuple([z.int(), z.int()]).default([0, 1]) });
const resumption = z.object({ token: z.string(), session_id: z.string(), seq: z.int() });
const frame = z.discriminatedUnion('op', [
  z.object({ op: z.literal([Op.heartbeat, Op.presence]) }),
  z.object({ op: z.literal(Op.identify), d: identity }),
  z.object({ op: z.literal(Op.resume), d: resumption }),
]);

interface Application {
  token: string;
  bot: User;
  applicationId: string;
  guilds: readonly string[];
  unavailableGuilds: ReadonlySet<string>;
  gatewayUrl: string;
  refusals: string[];
  rolesIn: (guildId: string) => ServerRoles;
  channelsIn: (guildId: string) => object[];
}

export class Gateway {
  readonly #sessions = new Set<Session>();
  readonly #server: WebSocketServer;
  readonly #app: Application;

  constructor(server: Server, app: Application) {
    this.#app = app;
    // Browsers send an Origin header and bots do not, so this keeps web pages out.
    const verifyClient = ({ origin }: { origin?: string }): boolean => origin === undefined;
    this.#server = new WebSocketServer({ server, maxPayload: 4096, verifyClient });
    this.#server.on('connection', (socket) => this.#greet(socket));
  }

  get readyShards(): number {
    return [...this.#sessions].filter(({ socket }) => socket).length;
  }

  dispatch(guildId: string | null, event: string, json: string): void {
    for (const session of this.#sessions) {
      const wanted = event === 'INTERACTION_CREATE' || session.intents & GUILDS_INTENT;
      if (wanted && session.serves(guildId)) session.dispatch(event, json);
    }
  }

  /** Closes every connection with this code. Without a code, cuts them as a network fault would. */
  disconnect(code?: number): void {
    for (const socket of this.#server.clients) {
      this.#detach(socket, code);
      if (code === undefined) socket.terminate();
      else socket.close(code);
    }
  }

  #greet(socket: WebSocket): void {
    socket.on('error', () => socket.terminate());
    socket.on('close', (code) => this.#detach(socket, code));
    socket.on('message', (data) => this.#receive(socket, parseJson(Buffer.isBuffer(data) ? data.toString() : '')));
    socket.send(JSON.stringify({ op: Op.hello, d: { heartbeat_interval: 41_250 } }));
  }

  #receive(socket: WebSocket, json: unknown): void {
    const { data } = frame.safeParse(json);
    if (!data) this.#refuse(socket, 4002, 'Decode error');
    else if ('d' in data && data.d.token !== this.#app.token) this.#refuse(socket, 4004, 'Authentication failed');
    else if (data.op === Op.identify) this.#identify(socket, data.d);
    else if (data.op === Op.resume) this.#resume(socket, data.d);
    else if (data.op === Op.heartbeat) socket.send(JSON.stringify({ op: Op.heartbeatAck }));
  }

  #identify(socket: WebSocket, { intents, shard }: z.infer<typeof identity>): void {
    if (intents & PRIVILEGED_INTENTS) return this.#refuse(socket, 4014, 'Disallowed intent(s)');
    if (shard[0] < 0 || shard[0] >= shard[1]) return this.#refuse(socket, 4010, 'Invalid shard');
    for (const old of this.#sessions) if (!old.socket && old.shard[0] === shard[0]) this.#sessions.delete(old);
    const session = new Session(socket, shard, intents);
    this.#sessions.add(session);

    const { bot, applicationId, gatewayUrl } = this.#app;
    const guilds = this.#app.guilds.filter((id) => session.serves(id));
    const ready = {
      v: 10,
      user: bot,
      shard,
      guilds: guilds.map((id) => ({ id, unavailable: true })),
      session_id: session.id,
      resume_gateway_url: gatewayUrl,
      application: { id: applicationId, flags: 0 },
    };
    session.dispatch('READY', JSON.stringify(ready));
    if (intents & GUILDS_INTENT)
      for (const id of guilds.filter((each) => !this.#app.unavailableGuilds.has(each)))
        session.dispatch('GUILD_CREATE', JSON.stringify(guildPayload(id, this.#app)));
  }

  #resume(socket: WebSocket, { session_id, seq }: z.infer<typeof resumption>): void {
    const session = [...this.#sessions].find(({ id }) => id === session_id);
    if (!session?.resume(socket, seq)) socket.send(JSON.stringify({ op: Op.invalidSession, d: false }));
  }

  #detach(socket: WebSocket, code = 0): void {
    for (const session of this.#sessions) {
      if (session.socket !== socket) continue;
      session.socket = undefined;
      if (FINAL_CLOSE_CODES.has(code)) this.#sessions.delete(session);
    }
  }

  #refuse(socket: WebSocket, code: number, reason: string): void {
    this.#app.refusals.push(`gateway: ${code} ${reason}`);
    socket.close(code, reason);
  }
}

const REPLAYABLE_EVENTS = 2000;

/** One shard's stream of events. It outlives its socket, so that the shard can resume. */
class Session {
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

export function guildPayload(id: string, app: Application): object {
  const roles = app.rolesIn(id);
  return {
    id,
    name: 'Playground',
    unavailable: false,
    joined_at: JOINED_AT,
    preferred_locale: 'en-US',
    member_count: 1,
    channels: app.channelsIn(id),
    roles: roles.all,
    members: [{ ...memberPayload(APP_PERMISSIONS, roles.membershipOf(app.bot.id)), user: app.bot }],
  };
}
