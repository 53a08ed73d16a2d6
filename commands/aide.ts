import { z } from 'zod';
import { slash, type SlashCommand } from '../src/discord/command.ts';
import { escape, small } from '../src/discord/markdown.ts';
import type { Request } from '../src/discord/request.ts';
import { route } from '../src/discord/route.ts';
import { button, card, row, text, type Button, type View } from '../src/discord/view.ts';
import type { I18n } from '../src/i18n/index.ts';
import type { Config } from '../src/runtime/config.ts';
import { DEFAULT_SETTINGS, type Settings } from '../src/servers/settings-rules.ts';
import { drawnFor } from './hints.ts';
import { settingsIn } from './switches.ts';

export const TOPICS = ['dico', 'study', 'war', 'character', 'managing', 'data', 'home'] as const;
type Topic = (typeof TOPICS)[number];

const topicRoute = route('aide', { topic: z.enum(TOPICS) });

export function helpView(
  i18n: I18n,
  { PRIVACY_POLICY_URL, CONTACT }: Config,
  wanted: Topic,
  settings: Settings = DEFAULT_SETTINGS,
): View {
  const { help } = i18n.t;
  const topics = TOPICS.filter((topic) => topic !== 'war' || settings.games);
  const shown = topics.includes(wanted) ? wanted : 'home';
  const host = [PRIVACY_POLICY_URL && help.policy(PRIVACY_POLICY_URL), CONTACT && help.contact(escape(CONTACT))];
  const buttons = topics.map((topic): Button =>
    button(help.topics[topic], topicRoute.id({ topic }), topic === shown ? 'primary' : 'secondary', topic === shown),
  );
  const rows = [buttons.slice(0, 3), buttons.slice(3, 5), buttons.slice(5)].map((each) => row(...each));
  return drawnFor(settings, i18n, ({ link }) =>
    card('plain', text(help.pages[shown](link), ...host.map((line) => line && small(line))), ...rows),
  );
}

export function aide(config: Config): SlashCommand {
  const show = async (request: Request, topic: Topic): Promise<void> =>
    request.respond.inPlace(helpView(request, config, topic, await settingsIn(request)));
  return {
    definition: slash('anywhere', ['aide', 'Tout ce que Besace sait faire'], ['help', 'All that Besace can do']),
    run: (request) => show(request, 'home'),
    actions: [topicRoute.onClick((request, { topic }) => show(request, topic))],
  };
}
