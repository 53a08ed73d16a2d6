import { RESTJSONErrorCodes } from 'discord.js';
import { TOKEN_LIFE_MS } from '../../src/discord/api.ts';
import { fetchRoleIdsOf, giveRole, takeRole } from '../../src/discord/roles.ts';
import { refusal, type View } from '../../src/discord/view.ts';
import { TEXTS, type Texts } from '../../src/i18n/index.ts';
import type { OrderKind } from '../../src/jobs/outbox.ts';
import { beginGrant, completeGrant, failGrant, locksOf } from '../../src/rewards/grant-service.ts';
import { findHolding } from '../../src/rewards/holding-store.ts';
import {
  FAILURE_NOTICE,
  GRANT,
  TAKE_BACK,
  type FailureNotice,
  type Grant,
  type TakeBack,
} from '../../src/rewards/order-store.ts';
import { beginTakeBack, completeTakeBack, retryTakeBack } from '../../src/rewards/take-back-service.ts';
import { rewardName } from './reward-text.ts';
import { fetchHierarchy, obstacleIn, obstacleWithCode } from './role-check.ts';

const { UnknownMember, UnknownRole, UnknownUser } = RESTJSONErrorCodes;
const MEMBER_GONE: readonly (number | undefined)[] = [UnknownMember, UnknownUser];

const grant: OrderKind<Grant> = {
  ...GRANT,
  async send(context, order) {
    const { api, db, write, now, calendar } = context;
    const { realmId, memberId, roleId, reply } = order;
    const holding = await findHolding(db, order.holdingId);
    if (!holding || holding.state === 'refunded') return;
    const hasRole = (await fetchRoleIdsOf(api, realmId, memberId)).includes(roleId);
    // An earlier try went through. Whatever has become of the role since, a refund would leave it with the gold.
    if (hasRole && holding.state !== 'paid') return completeGrant(context, order);
    const obstacle = obstacleIn(await fetchHierarchy(api, realmId, api.applicationId), roleId);
    if (obstacle) return write(locksOf(order), (tx) => failGrant({ tx, now, calendar }, order, obstacle));
    if (!(await beginGrant(context, order, hasRole))) return;
    await giveRole(api, order, TEXTS[reply.language].rewards.audit.given(holding.name));
    await completeGrant(context, order);
  },
  onRefusal: {
    locks: locksOf,
    run: (context, order, code) =>
      failGrant(context, order, MEMBER_GONE.includes(code) ? 'memberGone' : obstacleWithCode(code)),
  },
};

const takeBack: OrderKind<TakeBack> = {
  ...TAKE_BACK,
  async send(context, order) {
    if (!(await beginTakeBack(context, order))) return;
    await takeRole(context.api, order, `${TEXTS.fr.rewards.audit.ended} / ${TEXTS.en.rewards.audit.ended}`);
    await context.write(locksOf(order), (tx) => completeTakeBack({ tx }, order));
  },
  onRefusal: {
    locks: locksOf,
    run: (context, order, code) =>
      (code === UnknownRole || MEMBER_GONE.includes(code) ? completeTakeBack : retryTakeBack)(context, order),
  },
};

export function failureView(t: Texts, { name, cause, refund }: Omit<FailureNotice, 'reply'>): View {
  const { failure } = t.rewards;
  return refusal(
    failure.title(rewardName({ name })),
    failure.causes[cause === 'hasRole' || cause === 'memberGone' || cause === 'roleGone' ? cause : 'other'],
    refund === undefined ? failure.stillYours : failure.refunded(refund),
  );
}

/** Once the token is dead, the buyer learns of a refund in their bag. */
const failureNotice: OrderKind<FailureNotice> = {
  ...FAILURE_NOTICE,
  staleAfterMs: TOKEN_LIFE_MS,
  send: ({ api }, notice) => api.followUp(notice.reply.token, failureView(TEXTS[notice.reply.language], notice)),
};

export const rewardOrders: readonly OrderKind[] = [grant, takeBack, failureNotice];
