import { z } from 'zod';
import { slash, type SlashCommand } from '../src/discord/command.ts';
import { escape, small } from '../src/discord/markdown.ts';
import type { Request } from '../src/discord/request.ts';
import { route } from '../src/discord/route.ts';
import { button, card, row, text, type Button } from '../src/discord/view.ts';
import type { Config } from '../src/operations/config.ts';

const TOPICS = ['dico', 'war', 'character', 'managing', 'data', 'home'] as const;
type Topic = (typeof TOPICS)[number];

const topicRoute = route('aide', { topic: z.enum(TOPICS) });

export function aide({ PRIVACY_POLICY_URL, CONTACT }: Config): SlashCommand {
  function show({ respond, t: { help }, link }: Request, shown: Topic): Promise<void> {
    const host = [PRIVACY_POLICY_URL && help.policy(PRIVACY_POLICY_URL), CONTACT && help.contact(escape(CONTACT))];
    const buttons = TOPICS.map((topic): Button =>
      button(help.topics[topic], topicRoute.id({ topic }), topic === shown ? 'primary' : 'secondary', topic === shown),
    );
    const body = text(help.pages[shown](link), ...host.map((line) => line && small(line)));
    return respond.inPlace(card('plain', body, row(...buttons.slice(0, 3)), row(...buttons.slice(3))));
  }

  return {
    definition: slash('anywhere', ['aide', 'Tout ce que Besace sait faire'], ['help', 'All that Besace can do']),
    run: (request) => show(request, 'home'),
    actions: [topicRoute.onClick((request, { topic }) => show(request, topic))],
  };
}
