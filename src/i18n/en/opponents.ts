import type { opponents as french } from '../fr/opponents.ts';

export const opponents: typeof french = {
  scullion: {
    name: 'Pip',
    role: 'the kitchen boy',
    line: 'He never dares to bring out his good cards.',
    lesson: 'Pip always lays his lowest card. Pick the lowest of yours that beats it.',
  },
  braggart: {
    name: 'Gaston',
    role: 'the braggart',
    line: 'Everyone must always admire his best card.',
    lesson: "Gaston always lays his highest card. If you can't beat it, throw away your lowest.",
  },
  watcher: {
    name: 'Ombeline',
    role: 'the night watch',
    line: 'Middling by day, she gives her all in the gloom.',
    lesson: 'By day, Ombeline lays her middle card. In the gloom, without a torch, let her have the round.',
  },
  apprentice: {
    name: 'Wick',
    role: "the wizard's apprentice",
    line: 'Mana burns her fingers: it all goes right at the start.',
    lesson: 'Wick puts mana on her highest card while she has any. Keep yours for when she runs dry.',
  },
  herbalist: {
    name: 'Anselm',
    role: 'the herbalist',
    line: 'He paces himself, and only drinks his potion when cornered. Then watch out!',
    lesson: 'Anselm lays his middle card, and heals too late. Finish him with a big blow before he drinks.',
  },
  archer: {
    name: 'Eleanor',
    role: 'the archer',
    line: 'She aims for a tie whenever she can. Otherwise she shoots with all her might.',
    lesson: 'Her bow wins ties. If you both hold the same value, Eleanor lays it: play just above.',
  },
  sergeant: {
    name: 'Sergeant Oak',
    role: 'the guard of the bridge',
    line: 'Behind his shield, he only stirs for the big blows.',
    lesson: 'His armour softens every blow, so he lets you have the small ones. Take them with low cards.',
  },
  miser: {
    name: 'Pinchpenny',
    role: 'the moneylender',
    line: 'He flaunts his good cards, but only parts with mana to save his skin.',
    lesson: 'Pinchpenny lays his highest card, with no mana until he risks a knockout. Yours makes the difference.',
  },
  woodcutter: {
    name: 'Brunhild',
    role: 'the woodcutter',
    line: 'Take a round from her, and she hits straight back with all she has.',
    lesson: 'Brunhild lays her middle card. After losing a round it is her highest, with mana: throw away your lowest.',
  },
  knight: {
    name: 'Sir Gontran',
    role: 'the knight',
    line: 'As soon as he leads, he drops his guard and trusts his chain mail.',
    lesson: 'While he has more hit points than you, he lays his lowest card. Only big blows pierce his armour.',
  },
  titan: {
    name: 'Gargan',
    role: 'the titan',
    line: 'His hammer is so heavy that he must catch his breath every third round.',
    lesson: 'In rounds 3, 6 and 9, Gargan lays his lowest card. Win them cheaply.',
  },
  queen: {
    name: 'Pallas',
    role: 'the queen of spades',
    line: 'She has no known habit. She is only waiting for yours.',
    lesson: 'Pallas plays with no habit. Save your good cards and your mana for the big blows, and bring good gear.',
  },
};
