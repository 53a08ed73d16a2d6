import type { Offer, Parameter, SlashCommand } from '../site/protocol.ts';

/** Forgets what nobody wants to type exactly: case, accents and spacing. */
export function fold(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').replace(/\s+/g, ' ').toLowerCase().trim();
}

export function isCalled({ name, label }: Parameter | SlashCommand, typed: string): boolean {
  return fold(label) === fold(typed) || fold(name) === fold(typed);
}

/** The ways to type an offer: an `@` or a `#` may be left out. */
export function spellingsOf({ label }: Offer): string[] {
  return [fold(label), fold(label).replace(/^[@#]/, '')];
}

/** The one of its option's offers that a text names, by label or by value. */
export function offerNamed({ parameter, text }: { parameter: Parameter; text: string }): Offer | undefined {
  const typed = fold(text);
  return (
    parameter.offers.find((offer) => spellingsOf(offer).includes(typed)) ??
    parameter.offers.find(({ value }) => fold(value) === typed)
  );
}
