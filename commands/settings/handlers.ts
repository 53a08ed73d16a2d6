// `/gestion reglages`: shows and changes a server's settings, one by one or by a preset.

import type { SlashCommandSubcommandBuilder } from '@discordjs/builders';
import { ChannelType } from 'discord.js';
import * as z from 'zod';
import { choice, named, subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { confirmable } from '../../src/core/discord/confirm.ts';
import { small } from '../../src/core/discord/markdown.ts';
import { economyOf, type ClickRequest, type Request } from '../../src/core/discord/request.ts';
import { route, type Action } from '../../src/core/discord/route.ts';
import { button, card, row, text, type View } from '../../src/core/discord/view.ts';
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

const previewRoute = route('gestion-preset', { preset: z.enum(PRESET_NAMES) });
const applyRoute = route('gestion-preset-apply', { preset: z.enum(PRESET_NAMES) });
/** An option cannot be given empty, so a button clears the channel. */
const anyChannelRoute = route('gestion-any-channel', {});

function settingLine<Name extends SettingName>(language: Language, values: Settings, name: Name): string {
  return settingsTexts[language].each[name].line(values[name]);
}

function settingsView({ language }: I18n, values: Settings, isSaved: boolean): View {
  const t = settingsTexts[language];
  const lines = SERVER_SETTINGS.map((name) => settingLine(language, values, name));
  return card(
    isSaved ? 'good' : 'plain',
    text(t.title, isSaved && t.saved, ...lines, (values.stakes || values.gifts) && small(t.hint), small(t.presetHint)),
    row(values.channelId !== null && button(t.anyChannel, anyChannelRoute.id({}))),
    // The presets come last, so that a double tap on one cannot hit « Confirmer » on the question that it opens.
    row(...PRESET_NAMES.map((preset) => button(t.presets[preset], previewRoute.id({ preset })))),
  );
}

async function change(request: Request, changes: Readonly<Record<string, unknown>>): Promise<void> {
  const { context, respond, language } = request;
  const result = await changeSettings(context, economyOf(request), changes);
  return 'kind' in result
    ? respond.refuse(settingsTexts[language].outOfBounds)
    : respond.inPlace(settingsView(request, result, Object.keys(changes).length > 0));
}

// A preset shows what it would change, and asks first.

function changeLines(language: Language, before: Settings, preset: Preset): string[] {
  const after = { ...before, ...PRESETS[preset] };
  return changedBy(preset, before).map((name) => settingLine(language, after, name));
}

function refuseUnchanged({ respond, language }: ClickRequest, preset: Preset): Promise<void> {
  const t = settingsTexts[language];
  return respond.refuse(t.alreadySo(t.presets[preset]));
}

const presetConfirmation = confirmable({
  route: applyRoute,
  question({ language }, settings: Settings, { preset }) {
    const t = settingsTexts[language];
    return {
      lines: [t.confirmPreset(t.presets[preset]), ...changeLines(language, settings, preset)],
      facts: changedBy(preset, settings).map((name) => String(settings[name])),
    };
  },
  async run(request, { preset }, { isConfirmed, askAgain }) {
    const { context, respond, language } = request;
    const t = settingsTexts[language];
    const { isApplied, before } = await applyPreset(context, economyOf(request), preset, isConfirmed);
    const lines = changeLines(language, before, preset);
    if (lines.length === 0) return refuseUnchanged(request, preset);
    if (!isApplied) return askAgain(before);
    return respond.inPlace(card('good', text(t.presetApplied(t.presets[preset]), ...lines)));
  },
});

const presetActions: readonly Action[] = [
  previewRoute.onClick(async (request, { preset }) => {
    const settings = await settingsIn(request);
    if (changedBy(preset, settings).length === 0) return refuseUnchanged(request, preset);
    return presetConfirmation.ask(request, { preset }, settings);
  }),
  presetConfirmation.action,
];

// The command has one option for each setting, of the type that the setting's schema gives.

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
