import { snowflake } from './ids.ts';
import { Permission, type User } from './model.ts';
import { APP_PERMISSIONS } from './people.ts';
import { Refusal } from './refusal.ts';

const ADMINISTRATOR = 1n << 3n;
/** A role at a lower position is below the bot's. */
export const BOT_POSITION = 10;

export interface Role {
  id: string;
  name: string;
  position: number;
  permissions: string;
  managed: boolean;
  flags: number;
}

function roleWith(fields: Pick<Role, 'id' | 'name'> & Partial<Role>): Role {
  return { position: 1, permissions: '0', managed: false, flags: 0, ...fields };
}

/** Of two roles at one position, the older is the higher. */
function isAbove(one: Role, other: Role): boolean {
  return one.position === other.position ? BigInt(one.id) < BigInt(other.id) : one.position > other.position;
}

/** One server's roles, and who holds them. The bot is told of each change to a role, and of none to a member. */
export class ServerRoles {
  /** The role that came with the bot. As after its invitation, it cannot manage roles. */
  readonly botRole: Role;
  /** By user id. */
  readonly held = new Map<string, Set<string>>();
  /** Those who have left the server. Using a command there brings them back. */
  readonly departed = new Set<string>();
  readonly #roles: Map<string, Role>;
  readonly #id: string;
  readonly #botId: string;
  readonly #tell: (event: string, data: object) => void;

  constructor(id: string, bot: User, tell: (event: string, data: object) => void) {
    this.botRole = roleWith({ id: String(BigInt(id) + 1n), name: bot.username, position: BOT_POSITION, managed: true });
    const everyone = roleWith({ id, name: '@everyone', position: 0, permissions: String(APP_PERMISSIONS) });
    this.#roles = new Map([everyone, this.botRole].map((role) => [role.id, role]));
    this.#id = id;
    this.#botId = bot.id;
    this.#tell = tell;
    this.heldBy(bot.id).add(this.botRole.id);
  }

  get all(): Role[] {
    return [...this.#roles.values()];
  }

  heldBy(userId: string): Set<string> {
    const held = this.held.get(userId) ?? new Set<string>();
    this.held.set(userId, held);
    return held;
  }

  create(name: string, fields: Partial<Role> = {}): Role {
    const role = roleWith({ id: snowflake(), name, ...fields });
    this.#roles.set(role.id, role);
    this.#tell('GUILD_ROLE_CREATE', { guild_id: this.#id, role });
    return role;
  }

  change(role: Role, fields: Partial<Role>): void {
    this.#tell('GUILD_ROLE_UPDATE', { guild_id: this.#id, role: Object.assign(role, fields) });
  }

  delete({ id }: Role): void {
    this.#roles.delete(id);
    for (const held of this.held.values()) held.delete(id);
    this.#tell('GUILD_ROLE_DELETE', { guild_id: this.#id, role_id: id });
  }

  letBotManage(isAllowed = true): void {
    this.change(this.botRole, { permissions: String(isAllowed ? Permission.manageRoles : 0n) });
  }

  /** A member who leaves loses every role. */
  leave(userId: string): void {
    this.held.delete(userId);
    this.departed.add(userId);
  }

  /** The bot gives a role or takes it. Doing either twice is no error. */
  assign(userId: string, roleId: string, change: 'add' | 'delete'): void {
    const role = this.#roles.get(roleId);
    if (!role) throw new Refusal('unknownRole');
    if (role.id === this.#id) throw new Refusal('invalidRole');
    const own = this.all.filter(({ id }) => id === this.#id || this.heldBy(this.#botId).has(id));
    const mayManage = own.some(({ permissions }) => BigInt(permissions) & (Permission.manageRoles | ADMINISTRATOR));
    if (!mayManage || role.managed || !own.some((each) => isAbove(each, role))) throw new Refusal('missingPermissions');
    this.heldBy(userId)[change](roleId);
  }
}
