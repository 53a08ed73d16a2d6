// /aide: a home page, and one page for each topic, made of the paragraphs that the features give. Each reader is
// told only what they can do where they are.

import * as z from 'zod';
import type { Config } from '../../src/core/config.ts';
import { slash, type SlashCommand } from '../../src/core/discord/command.ts';
import { escape, small } from '../../src/core/discord/markdown.ts';
import type { Request } from '../../src/core/discord/request.ts';
import { route } from '../../src/core/discord/route.ts';
import { button, card, row, text } from '../../src/core/discord/view.ts';
import { HELP_TOPICS, type Feature } from '../feature.ts';
import { abilitiesOf } from '../settings/abilities.ts';
import { helpTexts } from './texts.ts';

const TOPICS = [...HELP_TOPICS, 'home'] as const;
type Topic = (typeof TOPICS)[number];

const topicRoute = route('aide', { topic: z.enum(TOPICS) });

export function help({ PRIVACY_POLICY_URL, CONTACT }: Config, features: readonly Feature[]): Feature {
  async function show(request: Request, wanted: Topic): Promise<void> {
    const t = helpTexts[request.language];
    const can = await abilitiesOf(request);
    const paragraphsOf = (topic: Topic): string[] =>
      topic === 'home'
        ? [t.home(request.link, can)]
        : features.flatMap((feature) => feature.help?.[topic]?.(request, can) || []);
    // A topic has no button if the reader can use none of its features here.
    const topics = TOPICS.filter((topic) => paragraphsOf(topic).length > 0);
    const shown = topics.includes(wanted) ? wanted : 'home';
    const buttons = topics.map((topic) =>
      button(t.topics[topic], topicRoute.id({ topic }), topic === shown ? 'primary' : 'secondary', topic === shown),
    );
    const page = text(
      t.titles[shown],
      paragraphsOf(shown).join('\n\n'),
      PRIVACY_POLICY_URL && small(t.policy(PRIVACY_POLICY_URL)),
      CONTACT && small(t.contact(escape(CONTACT))),
    );
    const rows = [buttons.slice(0, 3), buttons.slice(3, 5), buttons.slice(5)].map((each) => row(...each));
    return request.respond.inPlace(card('plain', page, ...rows));
  }

  const aide: SlashCommand = {
    definition: slash('anywhere', ['aide', 'Tout ce que Besace sait faire'], ['help', 'All that Besace can do']),
    run: (request) => show(request, 'home'),
    actions: [topicRoute.onClick((request, { topic }) => show(request, topic))],
  };
  return { commands: [aide] };
}
