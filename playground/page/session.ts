// This tab's session: which member it plays and in which language, its connection to the playground's server, and
// the notice that tells the member of a problem.
import type { Action, ActionResult, Language, PageState, Person, Update } from '../site/protocol.ts';
import { byId } from './dom.ts';
import { en, fr } from './texts.ts';

interface Session {
  /** Null until a member is chosen, and meanwhile the tab plays the first one. */
  memberId: string | null;
  language: Language;
  pageState: PageState;
}

/** Who this tab plays. It is kept per tab, so that two tabs can face each other. */
export const session: Session = {
  memberId: sessionStorage.getItem('member'),
  language: firstLanguage(),
  pageState: {
    bot: { id: '', name: '', manager: false },
    members: [],
    mentions: {},
    heldRoles: {},
    online: false,
    aheadMs: 0,
    commands: [],
    messageCommands: [],
    suggestions: [],
  },
};

/** The language chosen in this tab, else the browser's preferred one of French and English, else English. */
function firstLanguage(): Language {
  const preferences = [sessionStorage.getItem('language') ?? '', ...navigator.languages];
  return preferences.find((preference) => /^(fr|en)\b/.test(preference))?.startsWith('fr') ? 'fr' : 'en';
}

export function choose(choice: Partial<Pick<Session, 'memberId' | 'language'>>): void {
  Object.assign(session, choice);
  if (session.memberId) sessionStorage.setItem('member', session.memberId);
  sessionStorage.setItem('language', session.language);
}

export function personOf(id: string | null): Person | undefined {
  return [...session.pageState.members, session.pageState.bot].find((person) => person.id === id);
}

export function me(): Person | undefined {
  return personOf(session.memberId) ?? session.pageState.members[0];
}

export function locale(): string {
  return session.language === 'fr' ? 'fr' : 'en-GB';
}

export function texts(): typeof fr {
  return session.language === 'fr' ? fr : en;
}

// Talking to the server

/** The playground's own server wrote this JSON from the same types, so it needs no second check. */
const decode: <Value>(json: string) => Value = JSON.parse;

let events: EventSource | undefined;

/** Follows the chat as the current member, in place of whoever was followed before. */
export function follow(onUpdate: (update: Update) => void): void {
  events?.close();
  events = new EventSource(address('/updates'));
  events.onmessage = ({ data }) => onUpdate(decode<Update>(String(data)));
  events.onerror = () => onUpdate({ kind: 'pageState', pageState: { ...session.pageState, online: false } });
}

export function send(action: Action): Promise<ActionResult | undefined> {
  return post(address('/actions'), JSON.stringify(action));
}

/** Uploads a file, and returns the id by which a command or a form can refer to it. */
export function upload(file: File): Promise<string | undefined> {
  clearNotice();
  return post(address('/uploads', { name: file.name }), file);
}

async function post<Reply>(url: string, body: BodyInit): Promise<Reply | undefined> {
  const response = await fetch(url, { method: 'POST', body }).catch(() => undefined);
  if (response?.ok) return decode<Reply>(await response.text());
  warn(response?.status === 413 ? texts().tooLarge : texts().unreachable);
  return undefined;
}

function address(path: string, extra: Record<string, string> = {}): string {
  const query = new URLSearchParams({ language: session.language, ...extra });
  if (session.memberId) query.set('member', session.memberId);
  return `${path}?${query}`;
}

// The notice

/** Shows a problem in the open form if there is one, else above the message box. */
export function warn(text: string): void {
  (document.querySelector('dialog[open] .problem') ?? byId('notice')).textContent = text;
}

/** Call this whenever what a notice says may have stopped being true. */
export function clearNotice(): void {
  for (const notice of document.querySelectorAll('.problem')) notice.textContent = '';
}
