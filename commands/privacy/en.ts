import { ERASURE_DAYS } from '../../src/character/rules.ts';
import { SERVER_RETENTION_DAYS } from '../../src/settings/settings.ts';
import type * as fr from './fr.ts';

export const privacy: typeof fr.privacy = {
  fileName: 'my-data',
  exported: '📦 Here is all that I hold about you, as JSON.',
  confirm: (link) => `### Erase all your data?
Your dictionaries, characters and gold go from every server, and your running games and tournaments are given up. **You can't undo this.**
Messages already posted on Discord stay where they are.
For ${ERASURE_DAYS} days, a new character will start with an empty purse.
To keep a copy, run ${link('donnees exporter')} first.`,
  erased: `✅ Your data is erased. All that remains is a dated fingerprint, without your name, which goes in ${ERASURE_DAYS} days.`,
  help: (
    link,
  ) => `I keep your dictionaries, your revision, your characters, and your recent games and quizzes. I don't read the messages in channels.

${link('donnees exporter')}: all that I hold about you
${link('donnees supprimer')}: erases it all, everywhere

A server's data goes ${SERVER_RETENTION_DAYS} days after I leave it.`,
};
