import { ID, NUMBER, route } from '../../src/discord/route.ts';

// A bag can be shown in public, so each of its buttons names its owner.
export const routes = {
  sell: route('sac-sell', { ownerId: ID, possessionId: ID }),
  confirmSale: route('sac-sell-confirm', { possessionId: ID }),
  train: route('sac-train', { ownerId: ID, force: NUMBER }),
  askName: route('sac-ask-name', { ownerId: ID }),
  rename: route('sac-rename', {}),
};
