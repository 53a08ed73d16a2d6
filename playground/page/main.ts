// Starts the page, applies each update from the server, and draws what surrounds the messages: the welcome, the
// switches of member and language, and the tools.
import type { Action, Language, Person, Update } from '../site/protocol.ts';
import { actFrom } from './actions.ts';
import { box, runLine, startComposer } from './composer.ts';
import { button, byId, div, element, fill, span } from './dom.ts';
import { readLine, translateLine } from './line.ts';
import { drawClock, refreshTimes } from './markdown.ts';
import { drawAvatar, removePost, showHistory, showPost } from './messages.ts';
import { choose, clearNotice, follow, me, session, texts } from './session.ts';

const LANGUAGES = [
  ['fr', 'Français'],
  ['en', 'English'],
] as const;

startComposer();
follow(onUpdate);
setInterval(refreshTimes, 1000);

function onUpdate(update: Update): void {
  if (update.kind === 'post') showPost(update.post);
  else if (update.kind === 'removal') removePost(update.id);
  else {
    // Messages name commands, which may be registered after the page opens.
    const commandsChanged = update.pageState.commands.length !== session.pageState.commands.length;
    const timePassed = update.pageState.aheadMs !== session.pageState.aheadMs;
    const isBack = update.pageState.online && !session.pageState.online;
    if (update.history || commandsChanged || isBack) clearNotice();
    session.pageState = update.pageState;
    drawFrame();
    if (update.history || commandsChanged || timePassed) showHistory(update.history);
  }
}

/** Draws all that surrounds the messages, for the current member and language. */
function drawFrame(): void {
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
  drawSwitches();
  drawTools();
  if (focused) document.getElementById(focused)?.focus();
  box.placeholder = words.placeholder(me()?.name ?? '');
  box.ariaLabel = words.composer;
  byId('languages').ariaLabel = words.language;
  byId('hints').ariaLabel = words.commands;
  byId('slash').ariaLabel = words.commands;
  byId('send').ariaLabel = words.send;
}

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

function drawSwitches(): void {
  const toggle = (
    id: string,
    pressed: boolean,
    choice: Parameters<typeof choose>[0],
    ...content: HTMLElement[]
  ): HTMLElement => {
    const pick = (): void => {
      choose(choice);
      follow(onUpdate);
    };
    return Object.assign(button('', pick, ...content), { id, ariaPressed: String(pressed) });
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

/** What only a playground can do. On a phone it is behind a button. */
function drawTools(): void {
  const words = texts().tools;
  byId('tools-toggle').ariaLabel = words.title;
  fill(
    byId('tools'),
    element('h2', {}, words.clock),
    drawClock(),
    div(
      'choices',
      drawTool('pass-hour', words.hour, { kind: 'passTime', hours: 1 }),
      drawTool('pass-day', words.day, { kind: 'passTime', hours: 24 }),
    ),
    element('h2', {}, words.players),
    div('choices', drawTool('fill-quiz', words.fillQuiz, { kind: 'fillQuiz' })),
  );
}

function drawTool(id: string, label: string, action: Action): HTMLElement {
  return Object.assign(
    button('', () => actFrom(byId('tools'), action), label),
    { id },
  );
}
