// Interactions on the loopback Discord: what discord.js receives, and how and until when it may answer.
import { describe, expect, test } from 'vitest';
import { accentOf, buttons, Member, offers, read } from '../support/member.ts';
import { bareBot, button, row, text, v2, V2 } from './bare-bot.ts';

const field = (custom_id: string, value?: string) => ({
  type: 18,
  label: 'Field',
  component: { type: 4, style: 1, custom_id, value },
});
const form = { custom_id: 'form', title: 'Form', components: [field('kept', 'as it was'), field('typed')] };

describe('a member and discord.js', () => {
  test('a command carries its options, its place and its file', async () => {
    const { discord, slash } = await bareBot();
    const bob = new Member(discord, 'Bob', { manager: true, locale: 'en-GB' });
    const { interaction, answer } = await slash(
      { word: 'cœur', who: bob, file: discord.upload('é t.csv', 'a;b') },
      bob,
    );

    expect(interaction.options.getString('word')).toBe('cœur');
    expect(interaction.options.getUser('who')?.displayName).toBe('Bob');
    expect(interaction.memberPermissions?.has('ManageGuild')).toBe(true);
    expect([interaction.locale, interaction.guildLocale, interaction.guild?.id]).toEqual([
      'en-GB',
      'en-US',
      discord.guilds[0],
    ]);
    const { url } = interaction.options.getAttachment('file', true);
    expect(await (await fetch(url)).text()).toBe('a;b');

    const sent = await interaction.reply({
      ...v2(text('## **Oui**\u00A0: l’\\*a\\*\n> b\n-# c')),
      flags: V2 | 64,
      withResponse: true,
    });
    expect(await answer).toMatchObject({
      text: "Oui : l'*a*\nb\nc",
      private: true,
      message: { id: sent.resource?.message?.id },
    });
    expect(discord.refusals).toEqual([]);
    expect((await fetch(url.split('?')[0]!)).status).toBe(404);
  });

  test('a button opens a form, whose submission updates the message in place', async () => {
    const { discord, alice, slash, receive, callback } = await bareBot();
    const sections = ['Bow', 'Sword'].map((name) => ({
      type: 9,
      components: [text(name)],
      accessory: { ...button(name), label: 'Buy' },
    }));
    const first = await slash();
    await callback(first.interaction, 4, {
      flags: V2,
      components: [
        { type: 17, accent_color: 255, components: [...sections, row({ ...button('Off'), disabled: true })] },
      ],
    });
    const { message } = await first.answer;
    expect([buttons(message).length, offers(message, 'Off'), accentOf(message)]).toEqual([2, false, 255]);

    const click = await receive(() => alice.press(message, 'Buy', /Sword/));
    expect(click.interaction).toMatchObject({ customId: 'Sword', message: { id: message.id } });
    await callback(click.interaction, 9, form);

    const { interaction } = await receive(async () => alice.submit(await click.answer, { typed: 'new' }));
    if (!interaction.isModalSubmit() || !interaction.isFromMessage()) throw new Error('Not a form from a message');
    await expect(callback(interaction, 9, form)).rejects.toMatchObject({ code: 50035 });
    await interaction.update(v2(...['kept', 'typed'].map((name) => text(interaction.fields.getTextInputValue(name)))));
    expect(read(message)).toBe('as it was\nnew');
    expect(discord.messages.size).toBe(1);
  });

  test('autocomplete, menus and message commands arrive as discord.js expects', async () => {
    const { alice, receive, callback } = await bareBot();
    const typing = await receive(() => alice.complete('try', 'word', 'co'));
    expect(typing.interaction.isAutocomplete() && typing.interaction.options.getFocused()).toBe('co');
    const choice = { name: 'Cœur', value: 'coeur' };
    for (const choices of [
      Array.from({ length: 26 }, () => choice),
      [{ ...choice, value: 'x'.repeat(101) }],
      [{ ...choice, value: 1 }],
    ]) {
      await expect(callback(typing.interaction, 8, { choices })).rejects.toMatchObject({ code: 50035 });
    }
    await expect(callback(typing.interaction, 5)).rejects.toMatchObject({ code: 50035 });
    await callback(typing.interaction, 8, { choices: [choice] });
    expect((await typing.answer).choices).toEqual([choice]);

    const quote = await receive(() => alice.runOnMessage('Quote it', 'Hello'));
    expect(quote.interaction.isMessageContextMenuCommand() && quote.interaction.targetMessage.content).toBe('Hello');
    await callback(
      quote.interaction,
      4,
      v2(row({ type: 3, custom_id: 'menu', options: [{ label: 'One', value: '1' }] })),
    );
    const { interaction } = await receive(async () => alice.select((await quote.answer).message, /One/));
    expect(interaction.isStringSelectMenu() && interaction.values).toEqual(['1']);
  });

  test('a member cannot send what Discord would stop, unless asked to', async () => {
    const { alice, receive } = await bareBot();
    const word = 'x'.repeat(11);
    await expect(alice.run('try', { word })).rejects.toThrow('tooLong');
    await expect(alice.run('try', { other: 1 })).rejects.toThrow('no option other');
    await expect(alice.run('absent')).rejects.toThrow('no command');
    const { interaction } = await receive(() => alice.run('try', { word }, { unchecked: true }));
    expect(interaction.isChatInputCommand() && interaction.options.getString('word')).toBe(word);
  });
});

describe('callbacks and tokens', () => {
  test('a command takes one callback, of a kind that suits it', async () => {
    const { slash, callback } = await bareBot();
    const { interaction } = await slash();
    for (const type of [6, 7, 8])
      await expect(callback(interaction, type, { content: 'a', choices: [] })).rejects.toMatchObject({ code: 50035 });
    await expect(callback(interaction, 5, { flags: V2 })).rejects.toMatchObject({ code: 50035 });
    await expect(interaction.webhook.send('early')).rejects.toMatchObject({ code: 10015 });
    await callback(interaction, 5);
    await expect(callback(interaction, 9, form)).rejects.toMatchObject({ code: 40060 });
  });

  test('the callback is due within 3 seconds', async () => {
    const { slash } = await bareBot();
    const { interaction, answer } = await slash();
    await expect(answer).rejects.toThrow('did not answer');
    await new Promise((resolve) => setTimeout(resolve, 20));
    await expect(interaction.reply('late')).rejects.toMatchObject({ code: 10062 });
  });

  test('a follow-up to a public deferral fills it, in public', async () => {
    const { discord, slash } = await bareBot();
    const { interaction, answer } = await slash();
    await interaction.deferReply();
    await interaction.followUp({ content: 'secret', flags: 64 });
    expect(await answer).toMatchObject({ text: 'secret', private: false });
    expect(discord.messages.size).toBe(1);
  });

  test.each([
    ['a public message', {}, 0, undefined],
    ['a public message in a DM', { guild: null }, 0, undefined],
    ['an ephemeral message', {}, 64, 10008],
    ['a message of a user install', { userInstallOnly: true }, 0, 50001],
    ['a channel that the bot cannot see', { appPermissions: 0n }, 0, 50001],
  ])('after 15 minutes, the channel route and %s', async (_, options, flags, code) => {
    const { discord, client, slash } = await bareBot();
    const { interaction, answer } = await slash({}, new Member(discord, 'Bob', options));
    await interaction.reply({ content: 'old', flags });
    const { message } = await answer;
    discord.expireTokens();
    await expect(interaction.editReply('new')).rejects.toMatchObject({ code: 50027 });
    const edit = client.rest.patch(`/channels/${message.channel_id}/messages/${message.id}`, {
      body: { content: 'new' },
    });
    expect(
      await edit.then(
        () => undefined,
        (error) => error.code,
      ),
    ).toBe(code);
    expect(read(message)).toBe(code ? 'old' : 'new');
  });

  test('a user install allows five follow-ups', async () => {
    const { discord, slash } = await bareBot();
    const { interaction } = await slash({}, new Member(discord, 'Bob', { userInstallOnly: true }));
    await interaction.reply('0');
    for (const count of '12345') await interaction.followUp(count);
    await expect(interaction.followUp('6')).rejects.toMatchObject({ code: 40094 });
  });

  test('a deleted message is unknown, and a forgotten exchange leaves nothing', async () => {
    const { discord, slash } = await bareBot();
    const { interaction, answer } = await slash();
    await interaction.reply('first');
    await interaction.followUp({ files: [{ name: 'a.txt', attachment: Buffer.from('a') }] });
    const { message, exchange } = await answer;
    discord.deleteMessage(message.id);
    await expect(interaction.editReply('again')).rejects.toMatchObject({ code: 10008 });
    discord.forget(exchange);
    expect([discord.messages.size, discord.chat.files.size, discord.interactions.byToken.size]).toEqual([0, 0, 0]);
  });
});
