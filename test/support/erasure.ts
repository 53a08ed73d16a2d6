import type { Member } from './member.ts';

export async function erase(member: Member) {
  return member.press((await member.run('donnees supprimer')).message, 'Confirmer');
}
