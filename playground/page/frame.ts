import type { Language, Person } from '../site/protocol.ts';
import { drawAvatar } from './avatar.ts';
import { box } from './box.ts';
import { runLine } from './composer.ts';
import { button, byId, div, element, fill, span } from './dom.ts';
import { readLine, translateLine } from './line.ts';
import { choose, me, session } from './session.ts';
import { texts } from './texts.ts';
import { drawTools } from './tools.ts';

const LANGUAGES = [
  ['fr', 'Français'],
  ['en', 'English'],
] as const;

/** A suggestion whose command this member lacks is left out. */
function drawSuggestions(): HTMLElement[] {
  return session.pageState.suggestions.flatMap((suggestion) => {
    const line = readLine(suggestion, session.pageState.commands);
    if (!line) return [];
    const text = translateLine(line);
    const name = `/${line.command.label}`;
    return button(
      'suggestion',
      () => runLine(text),
      span('line', element('b', {}, name), text.slice(name.length)),
      span('about', line.command.description),
    );
  });
}

function drawSwitches(onSwitch: () => void): void {
  const toggle = (
    id: string,
    pressed: boolean,
    choice: Parameters<typeof choose>[0],
    ...face: HTMLElement[]
  ): HTMLElement => {
    const pick = (): void => {
      choose(choice);
      onSwitch();
    };
    return Object.assign(button('', pick, ...face), { id, ariaPressed: String(pressed) });
  };
  const member = (person: Person): HTMLElement => {
    const { heldRoles, mentions } = session.pageState;
    const held = (heldRoles[person.id] ?? []).map((id) => mentions[id]);
    const role = span('about', [person.manager ? texts().manager : texts().member, ...held].join(' · '));
    return toggle(
      `member-${person.id}`,
      person === me(),
      { memberId: person.id },
      drawAvatar(person),
      span('who', element('b', {}, person.name), role),
    );
  };
  const language = ([code, name]: readonly [Language, string]): HTMLElement =>
    Object.assign(
      toggle(
        `language-${code}`,
        code === session.language,
        { language: code },
        span('long', name),
        span('short', code.toUpperCase()),
      ),
      { ariaLabel: name },
    );

  fill(byId('members'), element('h2', {}, texts().playAs), ...session.pageState.members.map(member));
  fill(byId('languages'), ...LANGUAGES.map(language));
}

/** Draws all that surrounds the messages, for the current member and language. */
export function drawFrame(onSwitch: () => void): void {
  const { bot, online } = session.pageState;
  const words = texts();
  document.documentElement.lang = session.language;
  document.title = `${bot.name} · ${words.playground}`;
  const status = span(
    online ? 'status online' : 'status',
    `${words.playground} · ${online ? words.online : words.offline}`,
  );
  fill(byId('brand'), drawAvatar(bot), span('who', element('b', {}, bot.name), status));
  fill(byId('channel'), element('b', {}, words.channel), span('about', words.topic));
  fill(byId('shortcuts'), element('h2', {}, words.tryThis), ...drawSuggestions());
  fill(
    byId('welcome'),
    drawAvatar(bot),
    element('h1', {}, words.welcome(bot.name)),
    element('p', {}, words.introduction),
    div('suggestions', ...drawSuggestions()),
    element('p', { className: 'about' }, words.bothSides),
  );
  const focused = document.activeElement?.id;
  drawSwitches(onSwitch);
  drawTools();
  if (focused) document.getElementById(focused)?.focus();
  box.placeholder = words.placeholder(me()?.name ?? '');
  box.ariaLabel = words.composer;
  byId('languages').ariaLabel = words.language;
  byId('hints').ariaLabel = words.commands;
  byId('slash').ariaLabel = words.commands;
  byId('send').ariaLabel = words.send;
}
