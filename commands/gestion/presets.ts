import { z } from 'zod';
import type { ClickRequest } from '../../src/discord/request.ts';
import { route, type Action } from '../../src/discord/route.ts';
import { button, card, text, type Button } from '../../src/discord/view.ts';
import type { Texts } from '../../src/i18n/index.ts';
import { changedBy, PRESET_NAMES, PRESETS, type Preset, type Settings } from '../../src/servers/settings-rules.ts';
import { applyPreset } from '../../src/servers/settings-service.ts';
import { placeOf } from '../character/place.ts';
import { confirmable } from '../confirmation.ts';
import { settingsIn } from '../switches.ts';
import { settingLine } from './setting-line.ts';

const previewRoute = route('gestion-preset', { preset: z.enum(PRESET_NAMES) });
const applyRoute = route('gestion-preset-apply', { preset: z.enum(PRESET_NAMES) });

export function presetButtons(t: Texts): Button[] {
  return PRESET_NAMES.map((preset) => button(t.settings.presets[preset], previewRoute.id({ preset })));
}

function changeLines(t: Texts, before: Settings, preset: Preset): string[] {
  const after = { ...before, ...PRESETS[preset] };
  return changedBy(preset, before).map((name) => settingLine(t, after, name));
}

function alreadySo({ respond, t }: ClickRequest, preset: Preset): Promise<void> {
  return respond.refuse(t.settings.alreadySo(t.settings.presets[preset]));
}

const applying = confirmable({
  route: applyRoute,
  question: ({ t }, settings: Settings, { preset }) => ({
    lines: [t.settings.confirmPreset(t.settings.presets[preset]), ...changeLines(t, settings, preset)],
    facts: changedBy(preset, settings).map((name) => String(settings[name])),
  }),
  async run(request, { preset }, { isConfirmed, askAgain }) {
    const { context, respond, t } = request;
    const { isApplied, before } = await applyPreset(context, placeOf(request), preset, isConfirmed);
    const lines = changeLines(t, before, preset);
    if (lines.length === 0) return alreadySo(request, preset);
    if (!isApplied) return askAgain(before);
    return respond.inPlace(card('good', text(t.settings.presetApplied(t.settings.presets[preset]), ...lines)));
  },
});

export const presetActions: readonly Action[] = [
  previewRoute.onClick(async (request, { preset }) => {
    const settings = await settingsIn(request);
    if (changedBy(preset, settings).length === 0) return alreadySo(request, preset);
    return applying.ask(request, { preset }, settings);
  }),
  applying.action,
];
