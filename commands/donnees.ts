import { slash, subcommand, withSubcommands, type SlashCommand, type Subcommand } from '../src/discord/command.ts';
import { canAttachFiles } from '../src/discord/people.ts';
import { route } from '../src/discord/route.ts';
import { card, text } from '../src/discord/view.ts';
import { eraseMember } from '../src/privacy/erasure.ts';
import { exportMember } from '../src/privacy/export.ts';
import { jsonParts } from '../src/privacy/parts.ts';
import { confirmation } from './confirmation.ts';
import { partBytesFor, sendParts } from './files/sending.ts';

const eraseRoute = route('donnees-erase', {});

const exporting: Subcommand = {
  definition: subcommand(
    ['exporter', 'Reçois tout ce que je sais de toi, en JSON'],
    ['export', 'Get all that I hold about you, as JSON'],
  ),
  async run(request) {
    const { interaction, context, memberId, respond, t } = request;
    if (!canAttachFiles(interaction)) return respond.refuse(t.common.cannotAttach);
    await respond.defer();
    const parts = jsonParts(await exportMember(context, memberId), partBytesFor(request));
    return sendParts(request, card('plain', text(t.privacy.exported)), t.privacy.fileName, 'json', parts);
  },
};

const erasing: Subcommand = {
  definition: subcommand(
    ['supprimer', 'Efface toutes tes données, sur tous les serveurs'],
    ['delete', 'Erase all your data, in every server'],
  ),
  run: (request) =>
    request.respond.privately(confirmation(request, eraseRoute.id({}), request.t.privacy.confirm(request.link))),
  actions: [
    eraseRoute.onClick(async ({ context, memberId, respond, t }) => {
      await respond.defer();
      await eraseMember(context, memberId);
      return respond.inPlace(card('good', text(t.privacy.erased)));
    }),
  ],
};

export const donnees: SlashCommand = withSubcommands(
  slash('anywhere', ['donnees', 'Exporte ou efface tes données'], ['data', 'Export or erase your data']),
  [exporting, erasing],
);
