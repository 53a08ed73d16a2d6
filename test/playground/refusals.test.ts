// The messages, forms and commands that the loopback Discord refuses, as Discord does.
import { Routes } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { Permission } from '../../playground/discord/index.ts';
import { Member } from '../support/member.ts';
import { bareBot, button, command, option, row, text, v2, V2 } from './bare-bot.ts';

const many = <Item>(count: number, make: (name: string) => Item) =>
  Array.from({ length: count }, (_, index) => make(`n${index}`));
const box = (...components: object[]) => ({ type: 17, components });
const menu = (...values: string[]) => ({
  type: 3,
  custom_id: 'menu',
  options: values.map((value) => ({ label: 'a', value })),
});
const link = (url: string) => ({ type: 2, style: 5, label: 'a', url });
const shown = (name: string) => ({ type: 13, file: { url: `attachment://${name}` } });
const file = (name: string, size = 1) => ({ name, attachment: Buffer.alloc(size) });
const input = (custom_id: string, more = {}) => ({
  type: 18,
  label: 'a',
  component: { type: 4, style: 1, custom_id, ...more },
});
const form = (components: object[], title = 'a') => ({ custom_id: 'form', title, components });
const sub = (name: string, options: object[] = [], type = 1) => option(name, { type, options });
const longChoices = (name: string) =>
  option(name, { choices: many(25, (value) => ({ name: 'x'.repeat(100), value })) });

describe('messages', () => {
  test.each([
    ['41 components', v2(box(...many(40, text))), '40 components'],
    ['4001 characters in all', v2(text('a'.repeat(2000)), box(text('b'.repeat(2001)))), '4000 characters'],
    ['an empty text', v2(text('')), 'between 1 and 4000'],
    ['half an emoji', v2(text('🗡'.slice(0, 1))), 'surrogate'],
    ['content beside V2', { ...v2(text('a')), content: 'a' }, 'excludes content'],
    ['V2 without its flag', { components: [text('a')] }, 'only rows'],
    ['a container in a container', v2(box(box(text('a')))), 'components.0.components.0'],
    ['a bare button', v2(button('a')), 'components.0'],
    ['six buttons in a row', v2(row(...many(6, button))), '<=5'],
    ['a menu beside a button', v2(row(menu('a'), button('b'))), 'one select'],
    ['a menu with twice a value', v2(row(menu('a', 'a'))), 'must differ'],
    ['an empty menu', v2(row(menu())), '>=1'],
    ['a section with no accessory', v2({ ...box(text('a')), type: 9 }), 'accessory'],
    ['twice a custom_id', v2(row(button('a')), box(row({ ...button('a'), disabled: true }))), 'unique'],
    ['a long custom_id', v2(row({ ...button('a'), custom_id: 'a'.repeat(101) })), 'between 1 and 100'],
    ['a long label', v2(row(button('a'.repeat(81)))), 'between 1 and 80'],
    ['a long link', v2(row(link('https://site.invalid/'.padEnd(513, 'a')))), '<=512'],
    ['a link with a custom_id', v2(row({ ...link('https://site.invalid/'), custom_id: 'a' })), 'takes a url'],
    ['a nonsense emoji', v2(row({ ...button('a'), emoji: { name: '×' } })), 'emoji'],
    ['a dangling file', v2(shown('absent.csv')), 'not found'],
    [
      'mentions both parsed and listed',
      { content: 'a', allowed_mentions: { parse: ['users'], users: ['1'] } },
      'either',
    ],
    ['nothing', {}, 'empty message'],
  ])('refuses %s', async (_, body, cause) => {
    const { discord, slash, callback } = await bareBot();
    await expect(callback((await slash()).interaction, 4, body)).rejects.toMatchObject({ status: 400 });
    expect(discord.refusals).toEqual([expect.stringContaining(cause)]);
    expect(discord.messages.size).toBe(0);
  });

  test('accepts a message at the limits, counted in code points', async () => {
    const { slash, callback } = await bareBot();
    const { interaction, answer } = await slash();
    await callback(
      interaction,
      4,
      v2(box(...many(37, () => text('🗡'.repeat(100))), text('a'.repeat(150))), text('b'.repeat(150))),
    );
    expect((await answer).message.components).toHaveLength(2);
  });

  test('an edit keeps old files, unless it sends files or a list', async () => {
    const { slash } = await bareBot();
    const { interaction, answer } = await slash();
    await interaction.reply({ ...v2(shown('a.png')), files: [file('a.png', 3)] });
    const { message, files } = await answer;
    const names = () => message.attachments.map(({ filename }) => filename);
    expect(files).toEqual([{ filename: 'a.png', bytes: Buffer.alloc(3) }]);

    await interaction.editReply(v2(shown('a.png'), text('kept')));
    await expect(interaction.editReply({ ...v2(shown('a.png')), files: [file('b.png')] })).rejects.toThrow('not found');
    await expect(interaction.editReply({ ...v2(shown('é.png')), files: [file('é.png')] })).rejects.toThrow('not found');
    await expect(interaction.editReply({ components: [row(button('a'))] })).rejects.toThrow('cannot be removed');
    expect(names()).toEqual(['a.png']);
    await interaction.editReply({ ...v2(shown('b.png')), files: [file('b.png')] });
    expect(names()).toEqual(['b.png']);
    await interaction.editReply({ ...v2(text('none')), attachments: [] });
    expect(names()).toEqual([]);
  });

  test.each([
    [{ attachmentSizeLimit: 9 }, 40005],
    [{ appPermissions: Permission.viewChannel }, 50013],
  ])('refuses a file where %o', async (options, code) => {
    const { discord, slash } = await bareBot();
    discord.repliesNeedAttachFiles = true;
    const { interaction } = await slash({}, new Member(discord, 'Bob', options));
    await expect(interaction.reply({ files: [file('a.png', 10)] })).rejects.toMatchObject({ code });
  });

  test('a token attaches files without Attach Files, and the channel route does not', async () => {
    const { discord, client, slash } = await bareBot();
    const { interaction } = await slash({}, new Member(discord, 'Bob', { appPermissions: Permission.viewChannel }));
    await interaction.reply({ files: [file('a.png')] });
    await interaction.followUp({ files: [file('b.png')] });
    const { id, channelId, attachments } = await interaction.editReply({ files: [file('c.png')] });
    expect(attachments.map(({ name }) => name)).toEqual(['c.png']);
    const files = [{ name: 'd.png', data: 'd' }];
    const edit = client.rest.patch(`/channels/${channelId}/messages/${id}`, { body: {}, files });
    await expect(edit).rejects.toMatchObject({ code: 50013 });
  });

  test('only a new message notifies, and only those it allows', async () => {
    const { discord, slash } = await bareBot();
    const { interaction } = await slash();
    const body = v2(box(text('<@1> <@2> @everyone')));
    await interaction.deferReply();
    await interaction.editReply(body);
    await interaction.followUp({ ...body, allowedMentions: { parse: [] } });
    expect(discord.pings).toEqual([]);
    await interaction.followUp({ ...body, allowedMentions: { users: ['2', '3'] } });
    await interaction.followUp(body);
    await interaction.followUp({ ...body, flags: V2, allowedMentions: { parse: ['everyone'] } });
    expect(discord.pings).toEqual(['2', '1', '2', 'everyone']);
  });
});

test.each([
  ['a long title', form([input('a')], 'a'.repeat(46)), 'title'],
  ['six fields', form(many(6, input)), '<=5'],
  ['twice a field', form([input('a'), input('a')]), 'unique'],
  ['a value past max_length', form([input('a', { value: 'abc', max_length: 2 })]), 'max_length'],
  ['a required upload of no file', form([input('a', { type: 19, min_values: 0 })]), 'required: false'],
  ['a row', form([row(input('a').component)]), 'components.0'],
])('refuses a form with %s', async (_, body, cause) => {
  const { slash, callback } = await bareBot();
  await expect(callback((await slash()).interaction, 9, body)).rejects.toThrow(cause);
});

describe('commands', () => {
  test.each([
    ['a capital', command('Dico'), 'lower case'],
    ['a decomposed accent', command('défi'.normalize('NFD')), '0.name'],
    ['a long description', command('a', { description: 'a'.repeat(101) }), 'between 1 and 100'],
    ['an unknown locale', command('a', { name_localizations: { en: 'b' } }), 'name_localizations'],
    ['a required option last', command('a', { options: [option('a'), option('b', { required: true })] }), 'come first'],
    [
      'clashing translations',
      command('a', { options: [option('a'), option('b', { name_localizations: { fr: 'a' } })] }),
      'differ',
    ],
    ['choices with autocomplete', command('a', { options: [{ ...longChoices('a'), autocomplete: true }] }), 'exclude'],
    ['an option beside a subcommand', command('a', { options: [sub('a'), option('b')] }), 'do not mix'],
    ['a group in a group', command('a', { options: [sub('a', [sub('b', [], 2)], 2)] }), 'options.0.options.0'],
    ['26 options', command('a', { options: many(26, option) }), '<=25'],
    ['over 8000 characters', command('a', { options: many(4, longChoices) }), '8000'],
    ['a described menu', command('Menu', { type: 3 }), 'description'],
    ['a user install that the application lacks', command('a', { integration_types: [0, 1] }), 'user installs'],
  ])('refuses %s', async (_, definition, cause) => {
    const { discord, register } = await bareBot({ userInstall: false });
    await expect(register([definition])).rejects.toThrow(cause);
    expect(discord.commands.map(({ name }) => name)).toEqual(['try', 'Quote it']);
  });

  test('lists them with defaults filled in, stable ids, and translations on request', async () => {
    const { discord, client, register } = await bareBot();
    const { id } = discord.commands[0]!;
    await register([
      command('try', { name_localizations: { fr: 'défi' }, options: [option('a', { required: false })] }),
    ]);
    const list = (query: string) =>
      client.rest.get(Routes.applicationCommands(discord.applicationId), { query: new URLSearchParams(query) });

    expect(await list('with_localizations=true')).toMatchObject([
      {
        id,
        type: 1,
        name_localizations: { fr: 'défi' },
        default_member_permissions: null,
        integration_types: [0, 1],
        nsfw: false,
      },
    ]);
    expect(JSON.stringify(await list(''))).not.toMatch(/localizations|required/);
    expect(discord.registrations).toBe(2);
  });

  test("a server's commands exist there alone", async () => {
    const { discord, client } = await bareBot();
    const put = (guild: string) =>
      client.rest.put(Routes.applicationGuildCommands(discord.applicationId, guild), { body: [command('local')] });
    await put(discord.guilds[1]!);
    await expect(put('123456789012345678')).rejects.toMatchObject({ code: 50001 });
    expect(discord.commands.map(({ name }) => name)).toEqual(['try', 'Quote it', 'local']);
    await expect(new Member(discord, 'Bob').run('local')).rejects.toThrow('no command');
  });
});
