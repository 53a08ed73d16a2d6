/** `discord.js` stands for it and its builders. `type` allows types alone. */
export type ImportTable = Readonly<Record<string, readonly string[]>>;

const BASICS = ['src/limits', 'src/text', 'src/time'];
/** A domain knows no discord.js and no sentence. */
const DOMAIN = [...BASICS, 'src/storage', 'src/privacy/domain-data.ts'];

/** What each folder may import besides itself. A folder that is not listed fails the check. */
export const IMPORT_TABLE: ImportTable = {
  bin: ['commands', 'src', 'playground', 'discord.js'],
  commands: ['src', 'discord.js'],
  playground: [],
  bench: ['commands', 'src', 'playground', 'test/support', 'test/files', 'discord.js'],
  scripts: ['src', 'playground', 'test'],

  'src/dictionary': [...DOMAIN, 'src/spreadsheet'],
  'src/lists': [...DOMAIN, 'src/dictionary', 'src/servers'],
  'src/learning': [
    ...DOMAIN,
    'src/dictionary',
    'src/lists',
    'src/servers',
    'src/character',
    'src/jobs/outbox-store.ts',
  ],
  'src/character': [...DOMAIN, 'src/servers', 'src/spreadsheet'],
  'src/war': [
    ...DOMAIN,
    'src/servers',
    'src/character',
    'src/live/live-store.ts',
    'src/jobs/outbox-store.ts',
    'type src/runtime',
  ],
  'src/quiz': [
    ...DOMAIN,
    'src/servers',
    'src/dictionary',
    'src/lists',
    'src/learning',
    'src/character',
    'src/live/live-store.ts',
  ],
  'src/rewards': [...DOMAIN, 'src/servers', 'src/character', 'src/jobs/outbox-store.ts'],
  'src/servers': DOMAIN,
  'src/saved-text': DOMAIN,
  'src/privacy': [...BASICS, 'src/storage'],

  'src/bot': [
    ...BASICS,
    'src/storage',
    'src/runtime',
    'src/i18n',
    'src/discord',
    'src/jobs',
    'src/lists/publication-service.ts',
    'src/servers',
    'discord.js',
  ],
  'src/live': [...DOMAIN, 'src/runtime', 'src/discord', 'src/jobs', 'src/servers/realm-rules.ts', 'discord.js'],
  'src/jobs': [...DOMAIN, 'src/runtime', 'src/discord'],
  'src/operations': [...BASICS, 'src/storage', 'src/runtime', 'src/i18n', 'src/discord', 'src/jobs', 'discord.js'],
  'src/discord': [...BASICS, 'src/storage', 'src/runtime', 'src/i18n', 'discord.js'],
  'src/i18n': [...BASICS, 'type src/character', 'type src/servers'],
  'src/pictures': BASICS,
  'src/spreadsheet': BASICS,
  'src/storage': BASICS,
  'src/limits': [],
  'src/runtime': [],
  'src/text': ['src/time'],
  'src/time': [],
};
