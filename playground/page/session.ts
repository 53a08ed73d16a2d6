import type { Language, Person, Scene } from '../site/wire.ts';

interface Session {
  /** Null until one is chosen, which means the first. */
  memberId: string | null;
  language: Language;
  scene: Scene;
}

/** Who this tab plays. It is kept per tab, so that two tabs can face each other. */
export const session: Session = {
  memberId: sessionStorage.getItem('member'),
  language: sessionStorage.getItem('language') === 'en' ? 'en' : 'fr',
  scene: {
    bot: { id: '', name: '', manager: false },
    members: [],
    online: false,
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
  return [...session.scene.members, session.scene.bot].find((person) => person.id === id);
}

export function me(): Person | undefined {
  return personOf(session.memberId) ?? session.scene.members[0];
}

export function locale(): string {
  return session.language === 'fr' ? 'fr' : 'en-GB';
}
