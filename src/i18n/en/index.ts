import type { fr } from '../fr/index.ts';
import { adventure } from './adventure.ts';
import { bulk } from './bulk.ts';
import { character } from './character.ts';
import { common } from './common.ts';
import { dico } from './dico.ts';
import { duel } from './duel.ts';
import { files } from './files.ts';
import { help } from './help.ts';
import { items } from './items.ts';
import { judging } from './judging.ts';
import { lists } from './lists.ts';
import { managing } from './managing.ts';
import { misread } from './misread.ts';
import { privacy } from './privacy.ts';
import { progress } from './progress.ts';
import { reminders } from './reminders.ts';
import { quiz } from './quiz.ts';
import { rating } from './rating.ts';
import { revision } from './revision.ts';
import { rewardManaging } from './reward-managing.ts';
import { rewards } from './rewards.ts';
import { settings } from './settings.ts';
import { slots } from './slots.ts';
import { tournament } from './tournament.ts';
import { transfer } from './transfer.ts';
import { war } from './war.ts';

export const en: typeof fr = {
  common,
  bulk,
  dico,
  slots,
  files,
  transfer,
  misread,
  revision,
  reminders,
  judging,
  progress,
  lists,
  quiz,
  items,
  character,
  managing,
  rewards,
  rewardManaging,
  settings,
  war,
  duel,
  adventure,
  rating,
  tournament,
  privacy,
  help,
};
