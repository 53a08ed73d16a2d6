// Roles and vouchers that a server sells for gold. Managers set them up in manage.ts, members buy them in the
// character's shop, and roles.ts gives the roles. The rules and the transactions are in src/rewards.

import { rewardData } from '../../src/rewards/personal-data.ts';
import type { Feature } from '../feature.ts';
import { gestion } from '../settings/index.ts';
import { rewardLosses } from './losses.ts';
import { manageReward, manageVouchers } from './manage.ts';
import { grantRole, takeRoleBack, tellOfFailure } from './roles.ts';
import { rewardTexts } from './texts.ts';

export const rewards: Feature = {
  commands: [gestion.with(manageReward, manageVouchers)],
  help: { managing: ({ language, link }, can) => can.manage && rewardTexts[language].help(link) },
  outbox: [grantRole, takeRoleBack, tellOfFailure],
  data: [rewardData],
  losses: rewardLosses,
};
