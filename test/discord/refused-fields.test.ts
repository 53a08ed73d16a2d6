import { expect, test } from 'vitest';
import { recordedLog } from '../operations/support.ts';
import { bareBot, button, row, text, v2 } from '../playground/bare-bot.ts';
import { startWorld } from '../support/world.ts';

test('the log has the path and the code of each refused field, and no value, message or token', async () => {
  const { interaction } = await (await bareBot()).slash();
  const { lines, log } = recordedLog();
  const tooLong = { ...button('a'), label: 'secret'.repeat(20) };
  await interaction.reply(v2(text(''), row(button('b'), tooLong))).catch((error) => log.error({ error }, 'failed'));

  const fields = [
    'components.0.content: BASE_TYPE_BAD_LENGTH',
    'components.1.components.1.label: BASE_TYPE_MAX_LENGTH',
  ];
  expect(lines).toMatchObject([{ error: { code: '50035', fields } }]);
  expect(JSON.stringify(lines)).not.toMatch(new RegExp(`secret|Must be|${interaction.token}`));
});

test("a member's refused answer is logged with its fields, even if Discord quotes the value", async () => {
  const world = await startWorld({ faulty: true });
  const _errors = [{ code: 'BASE_TYPE_MAX_LENGTH', message: 'Value "my diary" is too long.' }];
  const errors = { data: { components: { 0: { content: { _errors } }, 'my diary': { _errors } } } };
  const refusals = [{ status: 400, body: { code: 50035, message: 'Invalid Form Body', errors } }];
  world.discord.sabotage = (_, path) => (path.endsWith('/callback') ? refusals.pop() : undefined);
  await world.member('Alice').run('sac');

  const fields = ['data.components.0.content: BASE_TYPE_MAX_LENGTH', 'data.components.?: BASE_TYPE_MAX_LENGTH'];
  expect(world.logs.filter(({ level }) => level === 'error')).toMatchObject([{ error: { fields } }]);
  expect(JSON.stringify(world.logs)).not.toMatch(/diary|interaction-token/);
});
