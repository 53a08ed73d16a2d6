import { en } from './en/index.ts';
import { fr } from './fr/index.ts';
import type { Link } from './words.ts';

// Texts are plain functions, so the compiler checks every key and every parameter in both languages.
// A text never escapes anything: members' words reach it already escaped.

export type Language = 'fr' | 'en';
export type Texts = typeof fr;

export const TEXTS: Readonly<Record<Language, Texts>> = { fr, en };

/** All that a view needs to speak to someone. */
export interface Voice {
  readonly language: Language;
  readonly t: Texts;
  readonly link: Link;
}

export function languageOf(locale: string): Language {
  return locale === 'fr' ? 'fr' : 'en';
}

export function voiceOf(language: Language, link: Link): Voice {
  return { language, t: TEXTS[language], link };
}
