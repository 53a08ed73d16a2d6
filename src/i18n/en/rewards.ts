import { VOUCHER_LIMIT } from '../../limits/rewards.ts';
import type { rewards as french } from '../fr/rewards.ts';
import { count, gold, number } from './grammar.ts';

const NOT_CHARGED = 'You paid nothing.';

export const rewards: typeof french = {
  label: 'reward',
  voucher: 'voucher',
  role: (role, days) => `role ${role}${days === null ? '' : ` for ${count(days, 'day')}`}`,
  stock: (left) => (left === 0 ? '**sold out**' : `${number(left)} in stock`),
  outcomes: {
    voucher: (link, name) => ['✅ **Voucher bought**:', name, `It waits in your ${link('sac')}.`],
    role: (_link, name) => ['✅ **Reward bought**:', name, 'Your role comes in a moment.'],
    extension: (link, name) => ['✅ **Role extended**:', name, `Your ${link('sac')} says until when.`],
    soldOut: () => ['❌ **Sold out**', 'There are none left.', NOT_CHARGED],
    hasRole: () => ['❌ **You already have this role**', 'No need to buy it.', NOT_CHARGED],
    alreadyBought: (link) => [
      '❌ **You already have this role**',
      NOT_CHARGED,
      `Lost it? Get it back in ${link('sac')}.`,
    ],
    beingTakenBack: () => ['❌ **Your role has just ended**', "I'm taking it back.", 'You can then buy it again.'],
    tooManyVouchers: () => ['❌ **Too many vouchers waiting**', `You already have ${VOUCHER_LIMIT}.`, 'Use one first.'],
    unavailable: () => ['❌ **Role unavailable**', NOT_CHARGED, 'Tell a manager.'],
  },

  held: {
    title: '**Rewards**',
    voucher: (name) => `${name} · voucher`,
    onItsWay: (name) => `${name} · role on its way`,
    kept: (name) => `${name} · role`,
    timed: (name, when) => `${name} · ends ${when}`,
    refunded: (name, price) => `${name} · ${gold(price)} refunded`,
    others: (lines) => `and ${number(lines)} more`,
    howToUse: 'To use a voucher, ask a manager.',
    missing: 'One of your roles is missing. Getting it back is free.',
    reclaim: 'Get it back',
    reclaimed: (names) => `✅ You get ${names} back in a moment.`,
    unavailable: (names) => `I can't give you ${names} back for now. Tell a manager.`,
    nothingMissing: 'None of your roles is missing.',
  },

  failure: {
    title: (name) => `**I couldn't give you the role** of ${name}.`,
    causes: {
      hasRole: 'You got it some other way meanwhile.',
      memberGone: 'You had left the server.',
      roleGone: 'That role has been deleted. Tell a manager.',
      other: "The server's settings prevent it. Tell a manager: the shop shows them why.",
    },
    refunded: (price) => `💰 Purchase refunded: **+${gold(price)}**.`,
    stillYours: 'The reward is still yours: you can try again later.',
  },

  audit: { given: (name) => `Reward bought: ${name}`, ended: 'The reward has ended' },
};
