import { z } from 'zod';
import { topLevel } from './components.ts';
import { text } from './text.ts';

const ids = z.array(z.string()).max(100).optional();

const allowedMentions = z
  .object({ parse: z.array(z.enum(['users', 'roles', 'everyone'])).optional(), users: ids, roles: ids })
  .refine(
    ({ parse = [], users, roles }) =>
      !(parse.includes('users') && users?.length) && !(parse.includes('roles') && roles?.length),
    'A kind of mention is either parsed or listed.',
  );

/** What a bot sends to create or edit a message. An absent field is left as it was. */
export const draft = z.object({
  content: text(0, 2000).nullish(),
  embeds: z.array(z.looseObject({})).max(10).nullish(),
  components: z.array(topLevel).nullish(),
  attachments: z.array(z.object({ id: z.coerce.string() })).nullish(),
  allowed_mentions: allowedMentions.nullish(),
  flags: z.int().nullish(),
  nonce: z.union([text(0, 25), z.int()]).nullish(),
  enforce_nonce: z.boolean().nullish(),
  poll: z.looseObject({}).nullish(),
  sticker_ids: ids.nullable(),
});

export type Draft = z.infer<typeof draft>;
