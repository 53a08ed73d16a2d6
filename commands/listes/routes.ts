import { z } from 'zod';
import { ID, NUMBER, route } from '../../src/discord/route.ts';
import { FOLLOWINGS } from '../../src/lists/list-rules.ts';

// None names a server: a button acts in the one where it is pressed.

export const listRoutes = {
  shelf: route('listes', { page: NUMBER }),
  /** `shown` is the digest of the preview, and `postedAt` when the card was last posted here, or 0. */
  publish: route('listes-publish', { dictionaryId: ID, shown: ID, postedAt: NUMBER }),
  askWithdrawal: route('listes-ask-withdrawal', { dictionaryId: ID }),
  withdraw: route('listes-withdraw', { dictionaryId: ID }),
  follow: route('listes-follow', { dictionaryId: ID, following: z.enum(FOLLOWINGS) }),
  revise: route('listes-revise', { dictionaryId: ID }),
  unfollow: route('listes-unfollow', { dictionaryId: ID, page: NUMBER }),
  browse: route('listes-browse', { dictionaryId: ID }),
  page: route('listes-page', { dictionaryId: ID, page: NUMBER }),
  askSearch: route('listes-ask-search', { dictionaryId: ID }),
  search: route('listes-search', { dictionaryId: ID }),
  copy: route('listes-copy', { dictionaryId: ID }),
};
