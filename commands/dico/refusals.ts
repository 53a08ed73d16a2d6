import type { Entry } from '../../src/dictionary/entry.ts';
import { capacityOf } from '../../src/dictionary/shelf.ts';
import type { ShelvingRefusal } from '../../src/dictionary/shelving.ts';
import type { Resizing, SaveRefusal } from '../../src/dictionary/writing.ts';
import { bold, small } from '../../src/discord/markdown.ts';
import type { Request } from '../../src/discord/request.ts';
import { refusal, type View } from '../../src/discord/view.ts';
import type { Voice } from '../../src/i18n/index.ts';
import { entryLines, nameLine } from './lines.ts';

export type Refusal =
  | SaveRefusal
  | ShelvingRefusal
  | Exclude<Resizing, { kind: 'resized' }>
  | { readonly kind: 'nothingToUndo' | 'changedSince' | 'sittingOver' };

function causeOf({ t: { dico }, link }: Voice, refused: Refusal): string {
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
      return dico.refusals[refused.kind](link);
  }
}

/** `typed` is shown back, since a refused form cannot be opened again. */
export function refusalView(voice: Voice, refused: Refusal, typed?: Entry): View {
  const echo = typed?.value.trim() ? [small(voice.t.dico.typed), ...entryLines(typed)] : [];
  return refusal('dictionary' in refused && nameLine(refused.dictionary), causeOf(voice, refused), ...echo);
}

export function refuse(request: Request, refused: Refusal, typed?: Entry): Promise<void> {
  return request.respond.privately(refusalView(request, refused, typed));
}
