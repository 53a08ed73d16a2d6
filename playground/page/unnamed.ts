import type { Parameter } from '../site/protocol.ts';
import { fold, isCalled, spellingsOf } from './names.ts';

// Which option is meant by words typed without `name:`, as in `/give @Alice 10`.

/** The option that takes the first `length` characters, of which the first `nameLength` only name it. */
export interface Claim {
  parameter: Parameter;
  length: number;
  nameLength?: number;
}

const NUMBER = /^[-−+]?\d[\d,.'’]*(?:\s\d[\d,.'’]*)*(?!\S)/;

function isFreeText({ kind }: Parameter): boolean {
  return kind === 'text';
}

function beginsAnOffer({ offers }: Parameter, text: string): boolean {
  return offers.flatMap(spellingsOf).some((spelling) => spelling.startsWith(fold(text)));
}

/** How much of the text is one number, or one of the option's offers, whole or begun. 0 if it starts with neither. */
export function valueLength(parameter: Parameter, text: string): number {
  if (parameter.kind === 'integer' || parameter.kind === 'number') return NUMBER.exec(text)?.[0].length ?? 0;
  if (beginsAnOffer(parameter, text)) return text.length;
  const spellings = parameter.offers.flatMap(spellingsOf);
  const wordEnds = [...text.matchAll(/(?<=\S)\s/g)].map(({ index }) => index);
  return wordEnds.findLast((end) => spellings.includes(fold(text.slice(0, end)))) ?? 0;
}

/** A name without its colon: `stake 5`, or `public`, which alone means yes. */
function claimByName(parameter: Parameter, name: string, rest: string): Claim | undefined {
  const length = valueLength(parameter, rest);
  if (parameter.kind === 'boolean' && length === 0)
    return { parameter, nameLength: name.trimEnd().length, length: name.trimEnd().length };
  return rest ? { parameter, nameLength: name.length, length: name.length + (length || rest.length) } : undefined;
}

function claimByValue(text: string, unused: Parameter[]): Claim | undefined {
  // A bare « oui » does not say to what.
  const claims = unused
    .filter(({ kind }) => kind !== 'boolean')
    .map((parameter) => ({ parameter, length: valueLength(parameter, text) }))
    .filter(({ length }) => length > 0);
  // `3 potions` is more likely one text than a number and a text.
  const cutsAText = ({ parameter, length }: Claim): boolean =>
    parameter.offers.length === 0 && unused.some(isFreeText) && /^\s+[^@\s]/.test(text.slice(length));
  // `5` is a whole number before it is the beginning of « 52 cartes ».
  const isWhole = ({ parameter, length }: Claim): boolean =>
    parameter.offers.length === 0 || parameter.offers.flatMap(spellingsOf).includes(fold(text.slice(0, length)));
  const fitting = claims.filter((claim) => !cutsAText(claim));
  return fitting.find(isWhole) ?? fitting[0];
}

/** Undefined if it would be a guess. The text is trimmed. */
export function claimOn(text: string, unused: Parameter[]): Claim | undefined {
  const [first] = unused;
  if (first && isFreeText(first)) return { parameter: first, length: text.length };
  const name = /^\S+\s*/.exec(text)?.[0] ?? '';
  const named = unused.find((parameter) => isCalled(parameter, name));
  if (named) return claimByName(named, name, text.slice(name.length));
  const likeliest =
    unused.find(({ kind }) => kind === 'member' && text.startsWith('@')) ??
    unused.find(({ required }) => required) ??
    unused.find(isFreeText);
  return claimByValue(text, unused) ?? (likeliest && { parameter: likeliest, length: text.length });
}
