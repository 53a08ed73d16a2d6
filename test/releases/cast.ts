import { Permission } from '../../playground/discord/index.ts';
import type { World } from '../support/world.ts';

export const GUILD = '700000000000000001';

export const CHAMPION = '600000000000000001';

/** The same members, when a release is recorded and when it is opened. */
export function castOf(world: World) {
  return {
    alice: world.member('Alice', { id: '800000000000000001', manager: true, appPermissions: Permission.viewChannel }),
    bob: world.member('Bob', { id: '800000000000000002', appPermissions: Permission.viewChannel }),
    eve: world.member('Eve', { id: '800000000000000003' }),
    hana: world.member('Hana', { id: '800000000000000004' }),
    ines: world.member('Inès', { id: '800000000000000005' }),
    jo: world.member('Jo', { id: '800000000000000006' }),
  };
}
