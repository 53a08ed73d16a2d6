import { z } from 'zod';
import type { ClickRequest } from '../../src/discord/request.ts';
import { route, type Action } from '../../src/discord/route.ts';
import { button, type Button } from '../../src/discord/view.ts';
import type { I18n, Texts } from '../../src/i18n/index.ts';
import { changedBy, PRESET_NAMES, PRESETS, type Preset, type Settings } from '../../src/servers/settings-rules.ts';
import { applyPreset } from '../../src/servers/settings-service.ts';
import { placeOf } from '../character/place.ts';
import { ask, askAgain, confirmedView, confirms, type Question } from '../confirmation.ts';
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

export function presetQuestion({ t }: I18n, settings: Settings, preset: Preset): Question {
  return {
    id: applyRoute.id({ preset }),
    lines: [t.settings.confirmPreset(t.settings.presets[preset]), ...changeLines(t, settings, preset)],
    facts: changedBy(preset, settings).flatMap((name) => [name, String(settings[name])]),
  };
}

function alreadySo({ respond, t }: ClickRequest, preset: Preset): Promise<void> {
  return respond.refuse(t.settings.alreadySo(t.settings.presets[preset]));
}

export const presetActions: readonly Action[] = [
  previewRoute.onClick(async (request, { preset }) => {
    const settings = await settingsIn(request);
    if (changedBy(preset, settings).length === 0) return alreadySo(request, preset);
    return ask(request, presetQuestion(request, settings, preset));
  }),
  applyRoute.onClick(async (request, { preset }) => {
    const { context, respond, t } = request;
    const question = (settings: Settings): Question => presetQuestion(request, settings, preset);
    const { isApplied, before } = await applyPreset(context, placeOf(request), preset, (settings) =>
      confirms(request, question(settings)),
    );
    const lines = changeLines(t, before, preset);
    if (lines.length === 0) return alreadySo(request, preset);
    if (!isApplied) return askAgain(request, question(before));
    return respond.inPlace(confirmedView(request, [t.settings.presetApplied(t.settings.presets[preset]), ...lines]));
  }),
];
