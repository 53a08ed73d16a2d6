import { LABEL_LIMIT, type Choice } from '../../src/discord/choice.ts';
import { named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { escapeCut } from '../../src/discord/markdown.ts';
import type { CompleteRequest, Request, SlashRequest } from '../../src/discord/request.ts';
import { changeStudySettings, studySettingsOf } from '../../src/learning/reminders/settings-service.ts';
import { zoneNamed, zonesLike } from '../../src/learning/reminders/zone-rules.ts';
import { startSitting } from '../../src/learning/sitting-service.ts';
import { NEW_CARDS_LIMIT } from '../../src/limits/reminders.ts';
import { refuse } from '../dico/refusals.ts';
import { turnView } from '../dico/sitting.ts';
import { reviseRoute, stopRoute } from './routes.ts';
import { sendTrial, type Trial } from './trial.ts';
import { clockIn, settingsView, stoppedView, type Outcome } from './views.ts';

const HIGHEST = { nouvelles: NEW_CARDS_LIMIT, rappel: 23 };
const BEFORE_CLOCK = ' · ';

async function suggestZones({ interaction, context }: CompleteRequest): Promise<Choice[]> {
  const zones = zonesLike(interaction.options.getFocused()).slice(0, 25);
  return zones.map((zone) => ({ name: zone + BEFORE_CLOCK + clockIn(zone, context.now), value: zone }));
}

function outcomeOf({ t, link }: Request, hour: number | undefined, trial: Trial | undefined): Outcome {
  const words = t.reminders.settings;
  if (hour === undefined) return { tone: 'good', line: words.saved };
  if (typeof trial === 'object') return { tone: 'good', line: `${words.saved} ${words.trialSent}` };
  return { tone: 'bad', line: trial === 'refusal' ? words.refused(link, hour) : words.unanswered };
}

async function run(request: SlashRequest): Promise<void> {
  const { context, interaction, memberId, respond, language, t, link } = request;
  const { options } = interaction;
  const words = t.reminders.settings;
  for (const [name, highest] of Object.entries(HIGHEST)) {
    const value = options.getInteger(name) ?? 0;
    if (!Number.isInteger(value) || value < 0 || value > highest)
      return respond.refuse(words.outOfRange(link.option(`dico reglages ${name}`), 0, highest));
  }
  const newPerDay = options.getInteger('nouvelles') ?? undefined;
  const hour = options.getInteger('rappel') ?? undefined;
  const typedZone = options.getString('fuseau')?.split(BEFORE_CLOCK)[0];
  const timeZone = typedZone === undefined ? undefined : zoneNamed(typedZone);
  if (typedZone !== undefined && !timeZone) return respond.refuse(words.unknownZone(escapeCut(typedZone, LABEL_LIMIT)));

  const current = await studySettingsOf(context.db, context.calendar, memberId);
  if ((newPerDay ?? hour ?? timeZone) === undefined)
    return respond.privately(settingsView(request, current, context.now));

  const trial = hour === undefined ? undefined : await sendTrial(request, hour, timeZone ?? current.timeZone);
  const reminder = trial === 'noAnswer' ? undefined : trial;
  const settings = await changeStudySettings(context, memberId, { newPerDay, timeZone, reminder, language });
  return respond.privately(settingsView(request, settings, context.now, outcomeOf(request, hour, trial)));
}

export const studySettings: Subcommand = {
  definition: subcommand(
    ['reglages', 'Tes nouvelles cartes par jour, ton rappel et ton fuseau horaire'],
    ['settings', 'Your new cards a day, your reminder and your time zone'],
  )
    .addIntegerOption((option) =>
      named(
        option,
        ['nouvelles', 'Les nouvelles cartes par jour, dans chaque dico'],
        ['new', 'New cards a day, in each dictionary'],
      )
        .setMinValue(0)
        .setMaxValue(HIGHEST.nouvelles),
    )
    .addIntegerOption((option) =>
      named(
        option,
        ['rappel', "L'heure de ton rappel en message privé, de 0 à 23"],
        ['reminder', 'The hour of your reminder by direct message, from 0 to 23'],
      )
        .setMinValue(0)
        .setMaxValue(HIGHEST.rappel),
    )
    .addStringOption((option) =>
      named(
        option,
        ['fuseau', 'Ton fuseau horaire : tape une grande ville'],
        ['timezone', 'Your time zone: type a large city'],
      )
        .setMaxLength(LABEL_LIMIT)
        .setAutocomplete(true),
    ),
  run,
  complete: suggestZones,
  actions: [
    // In a message of its own, so that the reminder keeps its other lists and its way to stop.
    reviseRoute.onClick(async (request, { dictionaryId, side }) => {
      const turn = await startSitting(request.context, { learnerId: request.memberId, dictionaryId }, { side });
      return 'sitting' in turn ? request.respond.privately(turnView(request, turn)) : refuse(request, turn);
    }),
    stopRoute.onClick(async (request, { from }) => {
      const { context, memberId, respond, language } = request;
      const settings = await changeStudySettings(context, memberId, { reminder: 'request', language });
      return respond.inPlace(from === 'settings' ? settingsView(request, settings, context.now) : stoppedView(request));
    }),
  ],
};
