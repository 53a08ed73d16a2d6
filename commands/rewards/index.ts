import { rewardData } from '../../src/rewards/service.ts';
import type { Feature } from '../feature.ts';
import { gestion } from '../settings/index.ts';
import { reward, vouchers } from './manage.ts';
import { rewardOrders } from './roles.ts';
import { rewardTexts } from './texts.ts';

export const rewards: Feature = {
  commands: [gestion.with(reward, vouchers)],
  help: { managing: ({ language, link }) => rewardTexts[language].help(link) },
  outbox: rewardOrders,
  data: [rewardData],
};
