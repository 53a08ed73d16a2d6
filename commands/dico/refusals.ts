import type { Resizing } from '../../src/dictionary/array-service.ts';
import { capacityOf } from '../../src/dictionary/dictionary-rules.ts';
import type { DictionaryRefusal } from '../../src/dictionary/dictionary-service.ts';
import type { Entry } from '../../src/dictionary/entry-rules.ts';
import type { SaveRefusal } from '../../src/dictionary/entry-service.ts';
import { bold, small } from '../../src/discord/markdown.ts';
import type { Request } from '../../src/discord/request.ts';
import { refusal, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import type { FollowRefusal } from '../../src/lists/follow-service.ts';
import type { PublicationRefusal } from '../../src/lists/publication-service.ts';
import { entryLines, nameLine } from './lines.ts';

export type Refusal =
  | SaveRefusal
  | DictionaryRefusal
  | Exclude<Resizing, { kind: 'resized' }>
  | { readonly kind: 'nothingToUndo' | 'changedSince' | 'sittingOver' }
  | FollowRefusal
  | PublicationRefusal;

function causeOf({ t: { dico, lists }, link }: I18n, refused: Refusal): string {
  switch (refused.kind) {
    case 'full': {
      const wayOut = refused.power === undefined ? dico.atLargest(link) : dico.enlarge(link, refused.power);
      return `${dico.noRoom(refused.needed, capacityOf(refused.dictionary))}\n${wayOut}`;
    }
    case 'tooSmall':
      return dico.tooSmall(link, refused.dictionary.size, refused.power);
    case 'invalid':
      return dico.invalid[refused.fault];
    case 'keyTaken':
      return dico.keyTaken(bold(refused.key));
    case 'nameTaken':
      return dico.nameTaken(bold(refused.name));
    default:
      return { ...dico.refusals, ...lists.refusals }[refused.kind](link);
  }
}

/** `typed` is shown back, since a refused form cannot be opened again. */
export function refusalView(i18n: I18n, refused: Refusal, typed?: Entry): View {
  const echo = typed?.value.trim() ? [small(i18n.t.dico.typed), ...entryLines(typed)] : [];
  return refusal('dictionary' in refused && nameLine(i18n, refused.dictionary), causeOf(i18n, refused), ...echo);
}

export function refuse(request: Request, refused: Refusal, typed?: Entry): Promise<void> {
  return request.respond.privately(refusalView(request, refused, typed));
}
