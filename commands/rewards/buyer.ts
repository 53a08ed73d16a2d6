import { authorOf } from '../../src/discord/people.ts';
import type { Request } from '../../src/discord/request.ts';
import { roleIdsIn } from '../../src/discord/roles.ts';
import type { Buyer } from '../../src/rewards/purchase-service.ts';
import { channelEmpowering } from './role-check.ts';

export function buyerIn({ interaction, context, language }: Request): Buyer {
  return {
    ...authorOf(interaction),
    roleIds: roleIdsIn(interaction),
    reply: { token: interaction.token, language, at: context.now },
    obstacleTo: (roleId) => (channelEmpowering(interaction, roleId) ? 'powerfulInChannel' : undefined),
  };
}
