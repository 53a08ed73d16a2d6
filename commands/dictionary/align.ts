// « Aligner sur le fichier », under the report of an import with `remplacer`. It reads the kept file again, shows what
// src/dictionary/align.ts would correct and remove, and asks.

import { confirmable, type ConfirmAnswer } from '../../src/core/discord/confirm.ts';
import { escapeCut } from '../../src/core/discord/markdown.ts';
import type { BulkContext, Request } from '../../src/core/discord/request.ts';
import { route, type Action } from '../../src/core/discord/route.ts';
import { card, text, type Maybe } from '../../src/core/discord/view.ts';
import { alignOnFile, isSurelyWhole, type Alignment } from '../../src/dictionary/align.ts';
import { carryProgress } from '../../src/study/transfer.ts';
import type { Dependencies } from '../feature.ts';
import { changeInBulk, targetOf } from './access.ts';
import { alignRoute, readAgain, READING_IDS, type ReadingIds, type SendAnswer } from './importer.ts';
import { alignTexts } from './texts.ts';
import { nameLine, refuseDico, undoableView } from './views.ts';

/** Of each kind. If there are more, a file lists them all. */
const CHANGES_SHOWN = 10;
const KEY_ROOM = 50;

export function alignActions(dependencies: Dependencies): Action[] {
  const confirmation = confirmable({
    route: route('dico-align-confirm', READING_IDS),
    question(request, { dictionary, corrections, removals }: Alignment) {
      const t = alignTexts[request.language];
      const changeLines = (limit: number, show: (key: string) => string): Maybe<string>[] => [
        corrections.length > 0 && t.corrections(corrections.length),
        ...corrections.slice(0, limit).map(({ former, fresh }) => `- ${show(former.key)} → ${show(fresh.key)}`),
        corrections.length > limit && '- …',
        removals.length > 0 && t.removals(removals.length),
        ...removals.slice(0, limit).map(({ key }) => `- ${show(key)}`),
        removals.length > limit && '- …',
      ];
      const isCut = Math.max(corrections.length, removals.length) > CHANGES_SHOWN;
      const whole = isCut && text(...changeLines(Infinity, String)).content;
      return {
        lines: [
          nameLine(request, dictionary),
          t.question,
          ...changeLines(CHANGES_SHOWN, (key) => escapeCut(key, KEY_ROOM)),
        ],
        facts: [dictionary.revision],
        files: whole ? [{ name: t.fileName, bytes: Buffer.from(`${whole}\n`) }] : [],
      };
    },
    run: (request, ids, answer) => align(request, ids, answer),
  });

  function align(request: Request, ids: ReadingIds, answer?: ConfirmAnswer<Alignment>): Promise<void> {
    const { respond, language, link } = request;
    const t = alignTexts[language];
    async function work(context: BulkContext): Promise<SendAnswer> {
      const { upload, read } = (await readAgain(dependencies, request, context, ids)) ?? {};
      // If « Mal lu ? » has replaced this reading, its entries are not the ones that were imported.
      if (upload?.applied.choice !== ids.choice || read?.kind !== 'read' || !isSurelyWhole(read))
        return () => respond.refuse(t.gone(link));
      const file = { entries: read.entries, chapter: upload.chapter };
      const isConfirmed = answer?.isConfirmed ?? (() => false);
      const result = await alignOnFile(context, targetOf(request, upload.dictionaryId), file, {
        isConfirmed,
        carryProgress,
      });
      switch (result.kind) {
        case 'unconfirmed':
          return () => answer?.askAgain(result) ?? confirmation.ask(request, ids, result);
        case 'aligned': {
          const said = t.done(result.corrections.length, result.removals.length);
          return () => respond.inPlace(undoableView(request, result.dictionary, said));
        }
        case 'nothingToAlign':
          return () => respond.privately(card('quiet', text(t.nothingLeft)));
        case 'notImported':
          return () => respond.refuse(t.notImported(link));
        default:
          return () => refuseDico(request, result);
      }
    }
    return changeInBulk(request, work, (send) => send());
  }

  return [alignRoute.onClick((request, ids) => align(request, ids)), confirmation.action];
}
