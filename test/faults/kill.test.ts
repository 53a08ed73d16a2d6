// The bot is killed in the middle of its work, and keeps all that it confirmed. `npm run soak` does this for longer.

import { expect, test } from 'vitest';
import { CALLBACK, hold, move, PATIENTLY, seatedAt } from '../support/faults.ts';
import { emptyDatabase, query, startDiscord } from '../support/host.ts';
import { Member, read } from '../support/member.ts';
import { startBotProcess } from '../support/process.ts';
import { askToResign, pursesOf } from '../support/steps.ts';
import { crashes } from './crashes.ts';

test('kill -9 during purchases, stakes and imports loses nothing confirmed', { timeout: 180_000 }, async () => {
  let confirmed = 0;
  for await (const tally of crashes(3, 'npm test')) confirmed += tally.confirmed;
  expect(confirmed).toBeGreaterThanOrEqual(3);
});

test('after a crash between commit and edit, tables heal by themselves and an unposted stake comes back', async () => {
  const [discord, url] = [await startDiscord(), await emptyDatabase()];
  const bot = await startBotProcess(discord, url);
  const [alice, bob, eve] = [new Member(discord, 'Alice'), new Member(discord, 'Bob'), new Member(discord, 'Eve')];
  const [going, ending] = [await seatedAt(alice, bob), await seatedAt(alice, bob, { mise: 5 })];
  await move(alice, going, 'Jouer', /On attend Bob/);
  const question = await askToResign(bob, ending);

  // The bot answers only once it has committed, and these answers never arrive.
  const answers = hold(discord, CALLBACK);
  const unanswered = Promise.allSettled([
    bob.press(going, 'Jouer'),
    bob.press(question, 'Confirmer'),
    eve.run('bataille', { mise: 7 }),
  ]);
  await answers.reached(3);
  await bot.stop('SIGKILL');
  discord.sabotage = undefined;
  expect(read(going) + read(ending)).not.toMatch(/Pli 1|abandonne/);
  expect(await query(url, `select purse from characters where name = 'Eve'`)).toEqual([{ purse: 13 }]);

  await startBotProcess(discord, url);
  await expect.poll(() => read(going), PATIENTLY).toContain('Pli 1');
  await expect.poll(() => read(ending), PATIENTLY).toContain('Alice empoche les mises');
  await expect.poll(() => pursesOf(alice, bob, eve), PATIENTLY).toEqual([25, 15, 20]);
  await move(alice, going, 'Jouer', /On attend Bob/);
  expect(await move(bob, going, 'Jouer', /Pli 2/)).toContain('Pli 2');
  await unanswered;
});
