import { ERASURE_DAYS } from '../../limits/character.ts';
import type { privacy as french } from '../fr/privacy.ts';

export const privacy: typeof french = {
  fileName: 'my-data',
  exported: '📦 Here is all that I hold about you, as JSON.',
  confirm: (link) => `### Erase all your data?
Your dictionaries, characters and gold go from every server, and your running games and tournaments are given up. **You can't undo this.**
Messages already posted on Discord stay where they are.
For ${ERASURE_DAYS} days, a new character will start with an empty purse.
To keep a copy, run ${link('donnees exporter')} first.`,
  erased: `✅ Your data is erased. All that remains is a dated fingerprint, without your name, which goes in ${ERASURE_DAYS} days.`,
};
