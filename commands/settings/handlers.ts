import type { SlashCommandSubcommandBuilder } from '@discordjs/builders';
import { ChannelType } from 'discord.js';
import { z } from 'zod';
import { choice, named, subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { confirmable } from '../../src/core/discord/confirm.ts';
import { small } from '../../src/core/discord/markdown.ts';
import { economyOf, type ClickRequest, type Request } from '../../src/core/discord/request.ts';
import { route, type Action } from '../../src/core/discord/route.ts';
import { button, card, row, text, type Button, type View } from '../../src/core/discord/view.ts';
import type { I18n, Language } from '../../src/core/i18n/language.ts';
import {
  applyPreset,
  changedBy,
  changeSettings,
  PRESET_NAMES,
  PRESETS,
  SERVER_SETTINGS,
  settingsSchema,
  type Preset,
  type SettingName,
  type Settings,
} from '../../src/settings/settings.ts';
import { settingsIn } from './switches.ts';
import { settingsTexts } from './texts.ts';

function settingLine<Name extends SettingName>(language: Language, values: Settings, name: Name): string {
  return settingsTexts[language].each[name].line(values[name]);
}

const previewRoute = route('gestion-preset', { preset: z.enum(PRESET_NAMES) });
const applyRoute = route('gestion-preset-apply', { preset: z.enum(PRESET_NAMES) });

function presetButtons(language: Language): Button[] {
  return PRESET_NAMES.map((preset) => button(settingsTexts[language].presets[preset], previewRoute.id({ preset })));
}

function changeLines(language: Language, before: Settings, preset: Preset): string[] {
  const after = { ...before, ...PRESETS[preset] };
  return changedBy(preset, before).map((name) => settingLine(language, after, name));
}

function alreadySo({ respond, language }: ClickRequest, preset: Preset): Promise<void> {
  return respond.refuse(settingsTexts[language].alreadySo(settingsTexts[language].presets[preset]));
}

const applying = confirmable({
  route: applyRoute,
  question: ({ language }, settings: Settings, { preset }) => ({
    lines: [
      settingsTexts[language].confirmPreset(settingsTexts[language].presets[preset]),
      ...changeLines(language, settings, preset),
    ],
    facts: changedBy(preset, settings).map((name) => String(settings[name])),
  }),
  async run(request, { preset }, { isConfirmed, askAgain }) {
    const { context, respond, language } = request;
    const { isApplied, before } = await applyPreset(context, economyOf(request), preset, isConfirmed);
    const lines = changeLines(language, before, preset);
    if (lines.length === 0) return alreadySo(request, preset);
    if (!isApplied) return askAgain(before);
    return respond.inPlace(
      card('good', text(settingsTexts[language].presetApplied(settingsTexts[language].presets[preset]), ...lines)),
    );
  },
});

const presetActions: readonly Action[] = [
  previewRoute.onClick(async (request, { preset }) => {
    const settings = await settingsIn(request);
    if (changedBy(preset, settings).length === 0) return alreadySo(request, preset);
    return applying.ask(request, { preset }, settings);
  }),
  applying.action,
];

/** An option cannot be given empty, so a button clears the channel. */
const anyChannelRoute = route('gestion-any-channel', {});

const { GuildText, GuildAnnouncement, GuildForum, GuildVoice } = ChannelType;

function withOption(definition: SlashCommandSubcommandBuilder, name: SettingName): SlashCommandSubcommandBuilder {
  const wordings = [settingsTexts.fr.each[name].option, settingsTexts.en.each[name].option] as const;
  if (name === 'channelId')
    return definition.addChannelOption((option) =>
      named(option, ...wordings).addChannelTypes(GuildText, GuildAnnouncement, GuildForum, GuildVoice),
    );
  const schema = settingsSchema.shape[name].unwrap();
  if (schema instanceof z.ZodEnum) {
    const [french = {}, english = {}] = [settingsTexts.fr.each[name].choices, settingsTexts.en.each[name].choices];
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

function settingsView({ language }: I18n, values: Settings): View {
  const lines = SERVER_SETTINGS.map((name) => settingLine(language, values, name));
  return card(
    'plain',
    text(
      settingsTexts[language].title,
      ...lines,
      small(settingsTexts[language].hint),
      small(settingsTexts[language].presetHint),
    ),
    row(values.channelId !== null && button(settingsTexts[language].anyChannel, anyChannelRoute.id({}))),
    // Last, so that « Confirmer » does not appear where the finger was.
    row(...presetButtons(language)),
  );
}

async function change(request: Request, changes: Readonly<Record<string, unknown>>): Promise<void> {
  const { context, respond, language } = request;
  const result = await changeSettings(context, economyOf(request), changes);
  return 'kind' in result
    ? respond.refuse(settingsTexts[language].outOfBounds)
    : respond.inPlace(settingsView(request, result));
}

export const settingsCommand: Subcommand = {
  definition: SERVER_SETTINGS.reduce(
    withOption,
    subcommand(
      ['reglages', 'Affiche ou change les réglages du serveur'],
      ['settings', "Show or change the server's settings"],
    ),
  ),
  run(request) {
    const given = SERVER_SETTINGS.flatMap((name) => {
      const option = request.interaction.options.get(settingsTexts.fr.each[name].option[0]);
      return option ? [[name, option.value] as const] : [];
    });
    return change(request, Object.fromEntries(given));
  },
  actions: [anyChannelRoute.onClick((request) => change(request, { channelId: null })), ...presetActions],
};
