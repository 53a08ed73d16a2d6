import { slash, subcommand, withSubcommands, type SlashCommand, type Subcommand } from '../src/discord/command.ts';
import { route } from '../src/discord/route.ts';
import { card, text } from '../src/discord/view.ts';
import type { DomainData } from '../src/privacy/domain-data.ts';
import { eraseMember, finishErasures } from '../src/privacy/erasure-service.ts';
import { exportMember } from '../src/privacy/export-service.ts';
import { leaveToPruning } from '../src/storage/faults.ts';
import { confirmable } from './confirmation.ts';
import type { Dependencies } from './dependencies.ts';
import { partBytesFor, sendParts } from './files/sending.ts';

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
            card('plain', text(t.privacy.exported)),
          );
        },
        (sendLast) => sendLast(),
      ),
  };
}

function erasing(domains: readonly DomainData[]): Subcommand {
  const erasure = confirmable({
    route: route('donnees-erase', {}),
    question: ({ t, link }, _subject: void) => ({ lines: [t.privacy.confirm(link)] }),
    run({ inBulk, memberId, respond, t }, _ids, { isConfirmed, askAgain }) {
      if (!isConfirmed()) return askAgain();
      return inBulk(
        async (context) => {
          await eraseMember(context, domains, memberId);
          context.setStep(t.bulk.steps.freeing);
          await finishErasures(context, domains).catch(leaveToPruning);
        },
        () => respond.inPlace(card('good', text(t.privacy.erased))),
      );
    },
  });
  return {
    definition: subcommand(
      ['supprimer', 'Efface toutes tes données, sur tous les serveurs'],
      ['delete', 'Erase all your data, in every server'],
    ),
    run: (request) => erasure.ask(request, {}),
    actions: [erasure.action],
  };
}

export function donnees({ domains }: Dependencies): SlashCommand {
  return withSubcommands(
    slash('anywhere', ['donnees', 'Exporte ou efface tes données'], ['data', 'Export or erase your data']),
    [exporting(domains), erasing(domains)],
  );
}
