import type { World } from '../support/world.ts';

export const GUILD = '700000000000000001';

/** The same three members, when a release is recorded and when it is opened. */
export function castOf(world: World) {
  return {
    alice: world.member('Alice', { id: '800000000000000001', manager: true, appPermissions: 0n }),
    bob: world.member('Bob', { id: '800000000000000002', appPermissions: 0n }),
    eve: world.member('Eve', { id: '800000000000000003' }),
  };
}
