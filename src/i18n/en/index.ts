import type { fr } from '../fr/index.ts';
import { character } from './character.ts';
import { common } from './common.ts';
import { dico } from './dico.ts';
import { duel } from './duel.ts';
import { files } from './files.ts';
import { help } from './help.ts';
import { items } from './items.ts';
import { managing } from './managing.ts';
import { privacy } from './privacy.ts';
import { revision } from './revision.ts';
import { transfer } from './transfer.ts';
import { war } from './war.ts';

export const en: typeof fr = {
  common,
  dico,
  files,
  transfer,
  revision,
  items,
  character,
  managing,
  war,
  duel,
  privacy,
  help,
};
