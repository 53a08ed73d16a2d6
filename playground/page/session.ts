import type { Language, Person, PageState } from '../site/protocol.ts';

interface Session {
  /** Null until one is chosen, which means the first. */
  memberId: string | null;
  language: Language;
  pageState: PageState;
}

/** The one chosen in this tab, else the browser's first among the two. As with the bot, any other reads English. */
function firstLanguage(): Language {
  const wishes = [sessionStorage.getItem('language') ?? '', ...navigator.languages];
  return wishes.find((wish) => /^(fr|en)\b/.test(wish))?.startsWith('fr') ? 'fr' : 'en';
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
