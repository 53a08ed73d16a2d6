import { slash, subcommand, withSubcommands, type SlashCommand, type Subcommand } from '../src/discord/command.ts';
import { route } from '../src/discord/route.ts';
import { card, text, type View } from '../src/discord/view.ts';
import type { I18n } from '../src/i18n/index.ts';
import type { DomainData } from '../src/privacy/domain-data.ts';
import { eraseMember, finishErasures } from '../src/privacy/erasure-service.ts';
import { exportMember } from '../src/privacy/export-service.ts';
import { leaveToPruning } from '../src/storage/faults.ts';
import { ask, askAgain, confirmedView, confirms, type Question } from './confirmation.ts';
import type { Dependencies } from './dependencies.ts';
import { partBytesFor, sendParts } from './files/sending.ts';

const eraseRoute = route('donnees-erase', {});

export function exportedView({ t }: I18n): View {
  return card('plain', text(t.privacy.exported));
}

export function erasureQuestion({ t, link }: I18n): Question {
  return { id: eraseRoute.id({}), lines: [t.privacy.confirm(link)], facts: [] };
}

function exporting(domains: readonly DomainData[]): Subcommand {
  return {
    definition: subcommand(
      ['exporter', 'Reçois tout ce que je sais de toi, en JSON'],
      ['export', 'Get all that I hold about you, as JSON'],
    ),
    run: (request) =>
      request.inBulk(
        (context) => {
          const { memberId, t } = request;
          const parts = exportMember(context, domains, memberId, partBytesFor(request));
          return sendParts(request, context, { name: t.privacy.fileName, extension: 'json', parts }, () =>
            exportedView(request),
          );
        },
        (sendLast) => sendLast(),
      ),
  };
}

function erasing(domains: readonly DomainData[]): Subcommand {
  return {
    definition: subcommand(
      ['supprimer', 'Efface toutes tes données, sur tous les serveurs'],
      ['delete', 'Erase all your data, in every server'],
    ),
    run: (request) => ask(request, erasureQuestion(request)),
    actions: [
      eraseRoute.onClick((request) => {
        const { inBulk, memberId, respond, t } = request;
        const question = erasureQuestion(request);
        if (!confirms(request, question)) return askAgain(request, question);
        return inBulk(
          async (context) => {
            await eraseMember(context, domains, memberId);
            context.setStep(t.bulk.steps.freeing);
            await finishErasures(context, domains).catch(leaveToPruning);
          },
          () => respond.inPlace(confirmedView(request, [t.privacy.erased])),
        );
      }),
    ],
  };
}

export function donnees({ domains }: Dependencies): SlashCommand {
  return withSubcommands(
    slash('anywhere', ['donnees', 'Exporte ou efface tes données'], ['data', 'Export or erase your data']),
    [exporting(domains), erasing(domains)],
  );
}
