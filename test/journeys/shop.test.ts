import { describe, expect, test } from 'vitest';
import { accentOf, buttons, idOf, offers } from '../support/member.ts';
import { buy, purseOf, RED } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

describe('/shop', () => {
  test('greets the character, lists the nine items, and stays until « Quitter »', async () => {
    const { alice } = (await startWorld()).trio;
    const { message, text, private: isPrivate } = await alice.run('shop');
    expect(isPrivate).toBe(true);
    for (const line of [
      'Bonjour Alice !',
      '1. 🗡️ Épée\n5 po · 6,5 kg · Attaque +3\nTes coups font 3 dégâts de plus',
      '2. 🧪 Potion de vie\n4 po · 0,5 kg · Points de vie +5',
      '3. 🥖 Ration\n2 po · 4,2 kg · Points de vie +4',
      '4. 🛡️ Bouclier en bois\n6 po · 7,0 kg · Dégâts -2',
      '5. 🎯 Arc court\n7 po · 2,0 kg · Initiative',
      '6. 🏹 Carquois\n3 po · 1,0 kg · sans effet',
      '7. 🔦 Torche\n1 po · 0,4 kg · Annule pénalité de pénombre',
      '8. 🧥 Cape magique\n3 po · 1,2 kg · Esquive 25%',
      '9. 💍 Anneau cabossé\n2 po · 0,1 kg · Mana x 2',
      'Bourse : 20 po',
      'Poids du sac : 0 / 10 kg',
      'Sac à dos : Aucun item',
    ]) {
      expect(text).toContain(line);
    }
    expect((await alice.press(message, 'Acheter', 'Épée')).text).toMatch(
      /dos : 🗡️ Épée[^]*Item ajouté au sac[^]*15 po[^]*6,5 \/ 10 kg/,
    );
    expect((await alice.press(message, '▶')).text).toMatch(/10\. .*Hache[^]*12\. .*Marteau/);
    await alice.press(message, 'Quitter');
    expect(buttons(message)).toEqual([]);
  });

  test.each(['5', 'ARC COURT', ' arc  court ', '🎯 Arc court', 'short bow', '🎯 Arc court · 7 po · 2,0 kg'])(
    'objet:%j buys the bow',
    async (objet) => {
      const { alice } = (await startWorld()).trio;
      expect((await buy(alice, objet)).text).toContain('Item ajouté au sac :\n🎯 Arc court');
    },
  );

  test('a suggestion buys the item that it names', async () => {
    const { alice } = (await startWorld()).trio;
    const { choices } = await alice.complete('shop', 'objet', 'epe');
    expect(choices).toHaveLength(1);
    expect((await buy(alice, String(choices[0]!.value))).text).toContain('Item ajouté au sac :\n🗡️ Épée');
  });

  test.each([
    [[], 'licorne', /Item invalide/],
    [[], '13', /Choix hors liste/],
    [[], '0', /Choix hors liste/],
    [
      ['Cape magique', 'Cape magique', 'Cape magique', 'Cape magique', 'Ration'],
      'Arc court',
      /Pas assez de pièces d'or :\nil te manque 1 po/,
    ],
    [['Torche', 'Torche', 'Torche', 'Torche', 'Ration'], 'Épée', /Sac plein/],
    [['Épée'], 'Bouclier en bois', /Item trop lourd :\n3,5 kg de trop/],
  ])('after %j, %s is refused in red and changes nothing', async (carried, item, cause) => {
    const { alice } = (await startWorld()).trio;
    for (const each of carried) await buy(alice, each);
    const before = (await alice.run('sac')).text;
    const { text, message } = await buy(alice, item);
    expect(text).toMatch(cause);
    expect(accentOf(message)).toBe(RED);
    expect((await alice.run('sac')).text).toBe(before);
  });

  test('exactly the force is allowed, where floating point would exceed it', async () => {
    const { alice } = (await startWorld()).trio;
    expect((await buy(alice, 'Ration', 'Cape magique', 'Ration', 'Torche')).text).toMatch(/Item ajouté[^]*10 \/ 10 kg/);
  });

  test('25 simultaneous clicks buy once', async () => {
    const { alice } = (await startWorld()).trio;
    const { message } = await alice.run('shop');
    const bow = idOf(message, 'Acheter', 'Arc court');
    await Promise.all(Array.from({ length: 25 }, () => alice.click(message, bow)));
    expect(await purseOf(alice)).toBe(13);
  });

  test('a member has one character in each server, and one in direct messages', async () => {
    const world = await startWorld({ guilds: ['700000000000000001', '700000000000000002'] });
    const { alice } = world.trio;
    const elsewhere = [world.discord.guilds[1], null].map((guild) => world.member('Alice', { id: alice.id, guild }));
    await buy(alice, 'Épée');
    await buy(elsewhere[1]!, 'Torche');
    expect(await Promise.all([alice, ...elsewhere].map(purseOf))).toEqual([15, 20, 19]);
  });
});

describe('/sac', () => {
  test('selling pays half, rounded down, and frees the slot for the next purchase', async () => {
    const { alice } = (await startWorld()).trio;
    await buy(alice, 'Épée', 'Torche');
    const { message, text } = await alice.run('sac');
    expect(text).toMatch(/Alice[^]*Force : 10[^]*1 · 🗡️ Épée\n6,5 kg · Attaque \+3[^]*5 · vide[^]*Bourse : 14 po/);
    expect((await alice.press(message, 'Vendre', 'Épée')).text).toContain('Bourse : 16 po');
    await buy(alice, 'Carquois');
    expect((await alice.run('sac')).text).toMatch(/1 · 🏹 Carquois[^]*2 · 🔦 Torche/);
  });

  test('an item cannot be both sold and kept through two open menus', async () => {
    const { alice } = (await startWorld()).trio;
    await buy(alice, 'Arc court', 'Arc court');
    const menus = [await alice.run('sac'), await alice.run('sac')];
    const answers = await Promise.all(menus.map(({ message }) => alice.press(message, 'Vendre')));
    expect(answers.filter(({ text }) => text.includes("n'est plus dans ton sac"))).toHaveLength(1);
    const { text } = await alice.run('sac');
    expect([text.match(/Arc court/g)?.length, await purseOf(alice)]).toEqual([1, 9]);
  });

  test('the owner renames the character; others only look', async () => {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    await buy(alice, 'Épée');
    const { message, private: isPrivate } = await alice.run('sac', { public: true });
    expect(isPrivate).toBe(false);
    await alice.submit(await alice.press(message, 'Renommer'), { nom: '**@everyone**' });
    expect((await alice.run('shop')).text).toContain('Bonjour **@everyone** !');
    for (const label of ['Vendre', 'Renommer', "S'entraîner"]) {
      expect(await bob.press(message, label)).toMatchObject({
        private: true,
        text: expect.stringContaining("n'est pas le tien"),
      });
    }
    const look = await bob.run('sac', { membre: alice });
    expect([look.text.includes('Épée'), buttons(look.message)]).toEqual([true, []]);
    expect((await bob.run('sac', { membre: world.discord.bot })).text).toContain('Les bots');
    expect(world.discord.pings).toEqual([]);
  });

  test('training costs more each time, up to 20, and a double click buys one point', async () => {
    const { alice } = (await startWorld()).trio;
    const { message } = await alice.run('sac');
    const train = idOf(message, "S'entraîner · 5 po");
    await Promise.all([alice.click(message, train), alice.click(message, train)]);
    await alice.press((await alice.run('sac')).message, "S'entraîner · 8 po");
    const menu = (await alice.run('sac')).message;
    expect((await alice.press(menu, "S'entraîner · 11 po")).text).toContain('il te manque 4 po');

    await alice.run('gestion or', { membre: alice, montant: 1000 });
    while (offers(menu, "S'entraîner")) await alice.press(menu, "S'entraîner");
    expect((await buy(alice, 'Épée', 'Bouclier en bois')).text).toContain('13,5 / 20 kg');
  });
});
