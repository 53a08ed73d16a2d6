// A member who acts at random, and the awkward text that they write.

import {
  CommandType,
  existsFor,
  flatten,
  isPrivate,
  OptionType,
  runnables,
  useComponent,
  type Message,
  type Option,
  type OptionValue,
  type Runnable,
} from '../../playground/discord/index.ts';
import type { Luck } from '../support/faults.ts';
import type { Answer, Member } from '../support/member.ts';
import type { World } from '../support/world.ts';

const MARKS = ['*', '_', '~~', '||', '`', '```', '\\', '[a](https://example.org)', '<', '\n# ', '\n> ', '\n1. ', '\n-'];
const MENTIONS = ['@everyone', '@here', '<@100000000000000001>', '<@&1>', '<t:1:R>', '<:a:1>', ':smile:'];
const UNICODE = [
  '😀',
  '👨‍👩‍👧‍👦',
  '🇫🇷',
  'e\u0301',
  '\u200b',
  '\u202e',
  '\u00a0',
  '\u3164',
  '\ufe0f',
  '﷽',
  'İ',
  '\ufb2c',
  '\0',
];
const WORDS = [
  'a',
  'chat',
  'épée',
  'potion',
  '1',
  '6,5',
  '-',
  '%',
  "'",
  '"',
  ';',
  '\t',
  ' ',
  '__proto__',
  'Attaque +3',
];
const PIECES = [...MARKS, ...MENTIONS, ...UNICODE, ...WORDS];

const cut = (text: string, limit: number) => Array.from(text).slice(0, limit).join('');

/** What an awkward member types. With a `filler`, every new text is as long as allowed and made of it. */
export class Writer {
  readonly #luck: Luck;
  readonly #filler: string | undefined;
  readonly #written: string[] = [];

  constructor(luck: Luck, filler?: string) {
    this.#luck = luck;
    this.#filler = filler;
  }

  /** No two are the same. */
  longest(limit: number) {
    const filler = this.#filler ?? this.#luck.pick(PIECES) + this.#luck.pick(PIECES);
    const text = cut(String.fromCodePoint(0x4e00 + this.#written.length) + filler.repeat(limit), limit);
    this.#written.push(text);
    return text;
  }

  /** Often one written before, so that commands find what others have stored. */
  text(limit: number) {
    const luck = this.#luck;
    if (luck.percent(25)) return cut(luck.pick(this.#written), limit);
    if (luck.percent(this.#filler ? 80 : 25)) return this.longest(limit);
    if (luck.percent(20)) return cut(luck.pick(PIECES).repeat(limit), limit);
    return cut(Array.from({ length: 1 + luck.below(3) }, () => luck.pick(PIECES)).join(''), limit);
  }

  entries(count: number) {
    return JSON.stringify(
      Object.fromEntries(Array.from({ length: count }, () => [this.longest(100), this.longest(2000)])),
    );
  }

  catalogue(count: number) {
    const effects = ['Attaque +3', 'Points de vie +5', 'Esquive 25%', 'Mana x 2', 'Initiative'];
    const item = () => [
      this.longest(60),
      this.#luck.pick(['0', '1', '100000']),
      '0,001',
      this.#luck.percent(30) ? this.#luck.pick(effects) : this.longest(100),
    ];
    return csv([['Nom', 'Prix', 'Poids', 'Effet'], ...Array.from({ length: count }, item)]);
  }

  file(): [name: string, content: string | Uint8Array, declaredSize?: number] {
    const luck = this.#luck;
    const row = () => Array.from({ length: 1 + luck.below(5) }, () => this.text(luck.pick([5, 100, 2500])));
    const noise = () => Uint8Array.from({ length: 200 }, () => luck.below(256));
    const content = luck.pick([
      () => this.entries(3),
      () => this.entries(3).slice(0, -5),
      () => this.catalogue(12),
      () => csv(Array.from({ length: 40 }, row)),
      () => this.text(4000),
      () => Buffer.from(`\ufeff${this.catalogue(2)}`, 'utf16le'),
      () => Buffer.concat([Buffer.from('PK\u0003\u0004'), noise()]),
      noise,
      () => '',
    ])();
    const name = this.text(100) + luck.pick(['.csv', '.json', '.txt', '.xlsx', '.pdf', '']);
    return [name, content, luck.percent(5) ? 2 ** 30 : undefined];
  }
}

function csv(rows: string[][]) {
  return rows.map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(';')).join('\n');
}

const ODD_PARTS = ['', '0', '1', '-1', '1.5', '999999999999999', 'NaN', 'absent', '__proto__', '😀', ':'];

/** A link button has no id, and sends nothing to the bot. */
const controlsOf = (message: Message) =>
  flatten(message.components)
    .filter((part) => part.type === 2 || part.type === 3)
    .filter(({ custom_id }) => custom_id);

/** Uses whatever the bot registers and draws, at random, so a new command is covered with no change here. */
export class Monkey {
  /** What it has done, for a failure to show. */
  readonly trail: string[] = [];
  readonly #world: World;
  readonly #luck: Luck;
  readonly #writer: Writer;
  readonly #members: Member[];
  readonly #messages: Message[] = [];
  readonly #seen: { id: string; message: Message }[] = [];

  constructor(world: World, luck: Luck, writer: Writer, members: Member[]) {
    this.#world = world;
    this.#luck = luck;
    this.#writer = writer;
    this.#members = members;
  }

  get runnables() {
    return this.#world.discord.commands.flatMap((command) => runnables(command));
  }

  /** Runs a command, then goes on with what it answers. */
  async run(runnable: Runnable) {
    const member = this.#luck.pick(this.#members.filter(({ actor }) => existsFor(runnable.command, actor)));
    const values: Record<string, OptionValue> = {};
    for (const option of runnable.parameters) {
      if (option.required || this.#luck.percent(50)) values[option.name] = await this.#fill(member, runnable, option);
    }
    this.trail.push(`/${runnable.name} ${JSON.stringify(values).slice(0, 300)}`);
    const answer = await (runnable.command.type === CommandType.message
      ? member.runOnMessage(runnable.name, this.#luck.percent(30) ? this.#anyMessage() : this.#writer.text(4000))
      : member.run(runnable.name, values, { unchecked: true }));
    await this.explore(await this.#follow(member, answer), 3);
  }

  async explore(message: Message | undefined, clicks: number) {
    if (message) this.#messages.push(message);
    for (let left = clicks, shown = message; left > 0 && shown && controlsOf(shown).length > 0; left--) {
      const answered = await this.#use(shown);
      if (answered && controlsOf(answered).length > 0) shown = answered;
    }
  }

  /** Goes back to an old message, whose buttons may be about things that are gone. */
  revisit() {
    return this.explore(this.#anyMessage(), 2);
  }

  /** An id such as another release might have drawn: a real one with a part changed, added or lost. */
  async clickOddId() {
    const { id: real, message } = this.#luck.pick(this.#seen);
    const parts = real.split(':');
    const other = this.#luck.pick(this.#luck.percent(50) ? ODD_PARTS : this.#luck.pick(this.#seen).id.split(':'));
    parts.splice(this.#luck.below(parts.length + 1), this.#luck.percent(90) ? 1 : 0, other);
    const id = parts.join(':').slice(0, 100) || ':';
    const member = this.#readerOf(message);
    this.trail.push(`odd id ${id}`);
    if (this.#luck.percent(25)) await this.#chooseOddly(member, message, id);
    else await this.#follow(member, await member.click(message, id));
  }

  async #use(message: Message) {
    const member = this.#readerOf(message);
    const controls = controlsOf(message);
    this.#seen.push(...controls.map((control) => ({ id: control.custom_id!, message })));
    const control = this.#luck.pick(controls);
    this.trail.push(`use ${control.custom_id}`);
    if (control.type === 2) return this.#follow(member, await member.click(message, control.custom_id!));
    if (this.#luck.percent(20)) return this.#chooseOddly(member, message, control.custom_id);
    return this.#choose(member, message, control.custom_id, [this.#luck.pick(control.options).value]);
  }

  #chooseOddly(member: Member, message: Message, id: string) {
    return this.#choose(member, message, id, this.#luck.percent(20) ? [] : [this.#writer.text(100)]);
  }

  async #choose(member: Member, message: Message, id: string, values: string[]) {
    this.trail.push(`choose ${JSON.stringify(values)}`);
    const exchange = this.#world.discord.send(useComponent(member.actor, message, id, values));
    if (!(await exchange.answered())) throw new Error(`The bot did not answer the menu ${id}`);
    await this.#world.bot.idle();
    return exchange.message;
  }

  /** Fills in the form, if that is the answer. */
  async #follow(member: Member, answer: Answer) {
    if (!answer.modal) return answer.message;
    const values = answer.modal.components.flatMap((part) => {
      if (part.type !== 18 || part.component.type !== 4 || this.#luck.percent(15)) return [];
      const { custom_id, max_length = 4000 } = part.component;
      const lines = () => `${this.#writer.text(100)};${this.#writer.text(1500)}\n${this.#writer.text(2000)}`;
      return [[custom_id, max_length === 4000 && this.#luck.percent(70) ? lines() : this.#writer.text(max_length)]];
    });
    this.trail.push(`submit ${answer.modal.custom_id} ${JSON.stringify(values).slice(0, 300)}`);
    return (await member.submit(answer, Object.fromEntries(values))).message;
  }

  async #fill(member: Member, { name }: Runnable, option: Option): Promise<OptionValue> {
    const [luck, { discord }] = [this.#luck, this.#world];
    if (option.choices) return luck.pick(option.choices).value;
    if (option.type === OptionType.boolean) return luck.percent(50);
    if (option.type === OptionType.attachment) return discord.upload(...this.#writer.file());
    if (option.type === OptionType.user) return luck.percent(20) ? discord.bot : luck.pick(this.#members).user;
    if (option.type !== OptionType.string) {
      const { min_value = Number.MIN_SAFE_INTEGER, max_value = Number.MAX_SAFE_INTEGER } = option;
      return luck.pick([min_value, max_value, ...[0, 1, 2, 3, 5, 12].filter((n) => n >= min_value && n <= max_value)]);
    }
    const typed = this.#writer.text(option.max_length ?? 6000);
    if (!option.autocomplete) return typed;
    this.trail.push(`complete /${name} ${option.name} ${JSON.stringify(typed)}`);
    const { choices } = await member.complete(name, option.name, luck.percent(50) ? '' : typed);
    return choices.length > 0 && luck.percent(70) ? luck.pick(choices).value : typed;
  }

  #anyMessage() {
    return this.#luck.pick(this.#messages);
  }

  #readerOf(message: Message) {
    const present = this.#members.filter(({ actor }) => actor.guildId === (message.guild_id ?? null));
    const owner = present.find(({ id }) => id === message.interaction_metadata?.user.id);
    return owner && (isPrivate(message) || this.#luck.percent(40)) ? owner : this.#luck.pick(present);
  }
}
