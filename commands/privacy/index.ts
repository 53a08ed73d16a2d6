// /donnees, which exports and erases a member's data, and the hourly jobs that delete what has expired.

import { ignoreStorageFault } from '../../src/core/db/faults.ts';
import type { DomainData } from '../../src/core/db/personal-data.ts';
import type { Reader } from '../../src/core/db/store.ts';
import { maxPartBytes, sendParts } from '../../src/core/discord/attachments.ts';
import {
  slash,
  subcommand,
  withSubcommands,
  type SlashCommand,
  type Subcommand,
} from '../../src/core/discord/command.ts';
import { confirmable } from '../../src/core/discord/confirm.ts';
import type { Request } from '../../src/core/discord/request.ts';
import { route } from '../../src/core/discord/route.ts';
import { card, text } from '../../src/core/discord/view.ts';
import type { Language } from '../../src/core/i18n/language.ts';
import { bulkTexts } from '../../src/core/i18n/texts.ts';
import type { Job, Task } from '../../src/core/jobs/job.ts';
import { outboxData } from '../../src/core/jobs/outbox-store.ts';
import { liveData } from '../../src/core/live/messages.ts';
import { savedTextData } from '../../src/core/saved-text.ts';
import { HOUR_MS } from '../../src/core/time.ts';
import { FILE_BYTES_LIMIT } from '../../src/files/grid.ts';
import { eraseEconomy, eraseMember, exportMember, finishErasures } from '../../src/privacy/service.ts';
import { expiredServers, hasExpired, reconcileServers } from '../../src/settings/presence.ts';
import type { Feature, Loss } from '../feature.ts';
import { checkMembership } from '../lists/membership.ts';
import { privacyTexts } from './texts.ts';

/** How many items of each kind of loss the confirmation names, so that it fits in a message. */
const LOSSES_SHOWN = 8;

function exporting(domains: readonly DomainData[]): Subcommand {
  return {
    definition: subcommand(
      ['exporter', 'Reçois tout ce que je sais de toi, en JSON'],
      ['export', 'Get all that I hold about you, as JSON'],
    ),
    run: (request) =>
      request.inBulk(
        async (context) => {
          // The export has the words of followed lists, which someone who has left their server may no longer read.
          await checkMembership(request);
          const { memberId, language } = request;
          const parts = exportMember(context, domains, memberId, maxPartBytes(request, FILE_BYTES_LIMIT));
          return sendParts(request, context, { name: privacyTexts[language].fileName, extension: 'json', parts }, () =>
            card('plain', text(privacyTexts[language].exported)),
          );
        },
        (sendLast) => sendLast(),
      ),
  };
}

function lossLines(language: Language, { title, items }: Loss): string[] {
  const hidden = items.length - LOSSES_SHOWN;
  const shown = items.slice(0, LOSSES_SHOWN).map((item) => `- ${item}`);
  return [`**${title}**`, ...shown, ...(hidden > 0 ? [`- ${privacyTexts[language].others(hidden)}`] : [])];
}

function erasing(features: readonly Feature[], domains: readonly DomainData[]): Subcommand {
  async function lossesOf(request: Request, db = request.context.db): Promise<Loss[]> {
    const context = { db, now: request.context.now };
    const all: Loss[] = [];
    for (const { losses } of features) all.push(...((await losses?.(request, context, request.memberId)) ?? []));
    return all.filter(({ items }) => items.length > 0);
  }

  const erasure = confirmable({
    route: route('donnees-erase', {}),
    question: ({ language, link }, losses: readonly Loss[]) => ({
      lines: [
        privacyTexts[language].confirm,
        // The line after a list would be read as part of its last item, were it not for the empty line.
        ...losses.map((loss) => `\n${lossLines(language, loss).join('\n')}`),
        (losses.length > 0 ? '\n' : '') + privacyTexts[language].afterwards(link),
      ],
      facts: losses.flatMap(({ items }) => items),
    }),
    run(request, _ids, { isConfirmed, askAgain }) {
      const { inBulk, memberId, respond, language } = request;
      let losses: readonly Loss[] = [];
      const isAsShown = async (tx: Reader): Promise<boolean> => isConfirmed((losses = await lossesOf(request, tx)));
      return inBulk(
        async (context) => {
          if (!(await eraseMember(context, domains, memberId, isAsShown))) return false;
          context.setStep(bulkTexts[language].steps.freeing);
          await finishErasures(context, domains).catch(ignoreStorageFault);
          return true;
        },
        (isErased) =>
          isErased ? respond.inPlace(card('good', text(privacyTexts[language].erased))) : askAgain(losses),
      );
    },
  });
  return {
    definition: subcommand(
      ['supprimer', 'Efface toutes tes données, sur tous les serveurs'],
      ['delete', 'Erase all your data, in every server'],
    ),
    run: async (request) => erasure.ask(request, {}, await lossesOf(request)),
    actions: [erasure.action],
  };
}

function donnees(features: readonly Feature[], domains: readonly DomainData[]): SlashCommand {
  return withSubcommands(
    slash('anywhere', ['donnees', 'Exporte ou efface tes données'], ['data', 'Export or erase your data']),
    [exporting(domains), erasing(features, domains)],
  );
}

/** Has each domain delete its expired rows, and finishes any erasure that a crash interrupted. */
function pruningJob(domains: readonly DomainData[]): Job {
  return {
    name: 'pruning',
    everyMs: HOUR_MS,
    afterOutage: 'catchUp',
    due: async () => [
      ...domains.map((domain): Task => ({
        id: [...(domain.personalTables ?? []), ...(domain.impersonalTables ?? [])].join(),
        run: async (context) => domain.prune?.(context),
      })),
      { id: 'erasures', run: (context) => finishErasures(context, domains) },
    ],
  };
}

/**
 * Erases the servers that the bot left long ago. It only checks connected shards, so that a disconnection is not
 * mistaken for leaving their servers.
 */
function expiredServersJob(domains: readonly DomainData[]): Job {
  return {
    name: 'expired-servers',
    everyMs: HOUR_MS,
    afterOutage: 'catchUp',
    async due(context, limit) {
      await reconcileServers(context, context.shards, context.hasBot);
      return (await expiredServers(context, context.shards, limit)).map((id): Task => ({
        id,
        run: (later) => eraseEconomy(later, domains, id, (db) => hasExpired(db, later.now, id)),
      }));
    },
  };
}

/** Every domain's data, in erasure order. The outbox is first, so that messages queued by the erasure are kept. */
export function storedData(features: readonly Feature[]): DomainData[] {
  return [outboxData, savedTextData, liveData, ...features.flatMap(({ data = [] }) => data).toReversed()];
}

export function privacy(features: readonly Feature[]): Feature {
  const domains = storedData(features);
  return {
    commands: [donnees(features, domains)],
    help: { data: ({ language, link }) => privacyTexts[language].help(link) },
    jobs: [pruningJob(domains), expiredServersJob(domains)],
  };
}
