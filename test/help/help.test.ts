// /aide lists every command, and shows the host's policy and contact.

import { expect, test } from 'vitest';
import { buttons } from '../support/member.ts';
import { startWorld } from '../support/world.ts';

test.each(['fr', 'de'])('/aide links every command and subcommand for a manager, in %s', async (locale) => {
  const world = await startWorld();
  const alice = world.member('Alice', { locale, manager: true });
  const { message, raw } = await alice.run('aide');
  let pages = raw;
  for (const { label } of buttons(message)) pages += (await alice.press(message, label)).raw;

  const links = world.discord.commands
    .filter(({ type, name }) => type === 1 && name !== 'aide')
    .flatMap(({ id, name, options = [] }) => {
      const subcommands = options.filter(({ type }) => type === 1).map((each) => `${name} ${each.name}`);
      return (subcommands.length > 0 ? subcommands : [name]).map((path) => `</${path}:${id}>`);
    });
  expect(new Set(pages.match(/<\/[^>]+>/g))).toEqual(new Set(links));
});

test("/aide shows the host's policy and contact only when they are set", async () => {
  const world = await startWorld();
  expect((await world.member('Alice').run('aide')).text).not.toMatch(/confidentialité|Contact/);

  Object.assign(world.settings, {
    PRIVACY_POLICY_URL: 'https://example.org/vie-privee',
    CONTACT: 'le_prof@example.org',
  });
  await world.restart();
  const { raw, text } = await world.member('Alice').run('aide');
  expect(raw).toContain('https://example.org/vie-privee');
  expect(text).toContain('Contact : le_prof@example.org');
});
