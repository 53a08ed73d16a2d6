import type { SlashCommandSubcommandBuilder } from '@discordjs/builders';
import { ChannelType } from 'discord.js';
import { z } from 'zod';
import { choice, named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { small } from '../../src/discord/markdown.ts';
import type { Request } from '../../src/discord/request.ts';
import { route } from '../../src/discord/route.ts';
import { button, card, row, text, type View } from '../../src/discord/view.ts';
import { TEXTS, type I18n } from '../../src/i18n/index.ts';
import { SERVER_SETTINGS, settingsSchema, type SettingName, type Settings } from '../../src/servers/settings-rules.ts';
import { changeSettings } from '../../src/servers/settings-service.ts';
import { placeOf } from '../character/place.ts';
import { presetActions, presetButtons } from './presets.ts';
import { settingLine } from './setting-line.ts';

/** An option cannot be given empty, so a button clears the channel. */
const anyChannelRoute = route('gestion-any-channel', {});

const { GuildText, GuildAnnouncement, GuildForum, GuildVoice } = ChannelType;

function withOption(definition: SlashCommandSubcommandBuilder, name: SettingName): SlashCommandSubcommandBuilder {
  const wordings = [TEXTS.fr.settings.each[name].option, TEXTS.en.settings.each[name].option] as const;
  if (name === 'channelId')
    return definition.addChannelOption((option) =>
      named(option, ...wordings).addChannelTypes(GuildText, GuildAnnouncement, GuildForum, GuildVoice),
    );
  const schema = settingsSchema.shape[name].unwrap();
  if (schema instanceof z.ZodEnum) {
    const [french = {}, english = {}] = [TEXTS.fr.settings.each[name].choices, TEXTS.en.settings.each[name].choices];
    const choices = schema.options.map((value) => choice(value, french[value] ?? value, english[value] ?? value));
    return definition.addStringOption((option) => named(option, ...wordings).addChoices(choices));
  }
  if (!(schema instanceof z.ZodNumber)) return definition.addBooleanOption((option) => named(option, ...wordings));
  return definition.addIntegerOption((option) =>
    named(option, ...wordings)
      .setMinValue(schema.minValue ?? Number.MIN_SAFE_INTEGER)
      .setMaxValue(schema.maxValue ?? Number.MAX_SAFE_INTEGER),
  );
}

export function settingsView({ t }: I18n, values: Settings): View {
  const lines = SERVER_SETTINGS.map((name) => settingLine(t, values, name));
  return card(
    'plain',
    text(t.settings.title, ...lines, small(t.settings.hint), small(t.settings.presetHint)),
    row(values.channelId !== null && button(t.settings.anyChannel, anyChannelRoute.id({}))),
    // Last, so that « Confirmer » does not appear where the finger was.
    row(...presetButtons(t)),
  );
}

async function change(request: Request, changes: Readonly<Record<string, unknown>>): Promise<void> {
  const { context, respond, t } = request;
  const result = await changeSettings(context, placeOf(request), changes);
  return 'kind' in result ? respond.refuse(t.settings.outOfBounds) : respond.inPlace(settingsView(request, result));
}

export const settings: Subcommand = {
  definition: SERVER_SETTINGS.reduce(
    withOption,
    subcommand(
      ['reglages', 'Affiche ou change les réglages du serveur'],
      ['settings', "Show or change the server's settings"],
    ),
  ),
  run(request) {
    const given = SERVER_SETTINGS.flatMap((name) => {
      const option = request.interaction.options.get(TEXTS.fr.settings.each[name].option[0]);
      return option ? [[name, option.value] as const] : [];
    });
    return change(request, Object.fromEntries(given));
  },
  actions: [anyChannelRoute.onClick((request) => change(request, { channelId: null })), ...presetActions],
};
