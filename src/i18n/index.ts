import type { Link } from '../text/grammar.ts';
import { en } from './en/index.ts';
import { fr } from './fr/index.ts';

// Texts are plain functions, so the compiler checks every key and every parameter in both languages.
// A text never escapes anything: members' words reach it already escaped.

export type Language = 'fr' | 'en';
export type Texts = typeof fr;

export const TEXTS: Readonly<Record<Language, Texts>> = { fr, en };

/** All that a view needs to speak to someone. */
export interface I18n {
  readonly language: Language;
  readonly t: Texts;
  readonly link: Link;
}

/** How a command is named in a French command picker, and in an English one. */
export type Links = Readonly<Record<Language, Link>>;

export function languageOf(locale: string): Language {
  return locale === 'fr' ? 'fr' : 'en';
}

/** Commands have the names that the reader's Discord gives them, whatever the text: French, unless it is in English. */
export function i18nFor(language: Language, links: Links, locale: string = language): I18n {
  return { language, t: TEXTS[language], link: locale.startsWith('en') ? links.en : links.fr };
}
