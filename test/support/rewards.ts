import { BOT_POSITION } from '../../playground/discord/index.ts';
import { read, type Answer, type Member } from './member.ts';
import { startWorld, type WorldOptions } from './world.ts';

/** A server where the bot may give `champion`, and where Alice ranks above the bot. */
export async function withRoles(options?: WorldOptions) {
  const world = await startWorld(options);
  const { alice, bob, eve } = world.trio;
  const roles = world.discord.rolesIn(world.discord.guilds[0]!);
  roles.letBotManage();
  const champion = roles.create('Champion');
  roles.heldBy(alice.id).add(roles.create('Direction', { position: BOT_POSITION + 5 }).id);

  /** Sends what is in the outbox, then what that has put there. */
  async function pass(milliseconds = 0) {
    await world.pass(milliseconds);
    await world.pass(0);
  }

  return {
    world,
    alice,
    bob,
    eve,
    roles,
    champion,
    pass,
    isChampion: (member: Member) => roles.heldBy(member.id).has(champion.id),
    sell: (terms: Parameters<Member['run']>[1] = {}) =>
      alice.run('gestion recompense', { nom: 'Titre', prix: 6, role: champion, ...terms }),
    buy: async (member: Member, objet = 'Titre') => {
      const answer = await member.run('shop', { objet });
      await pass();
      return answer;
    },
  };
}

export const toldAfter = ({ followUps }: Answer) => followUps.map(read).join('\n');
