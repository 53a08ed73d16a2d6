// The English sentences about roles and vouchers on sale.

import { count, number, quoted } from '../../src/core/i18n/en.ts';
import {
  REWARD_LIMIT,
  ROLE_DAYS_AHEAD_LIMIT,
  ROLE_DAYS_LIMIT,
  STOCK_LIMIT,
  VOUCHER_LIMIT,
} from '../../src/rewards/rules.ts';
import { gold } from '../character/en.ts';
import type * as fr from './fr.ts';

const NOT_CHARGED = 'You paid nothing.';

export const rewards: typeof fr.rewards = {
  label: 'reward',
  voucher: 'voucher',
  role: (role, days) => `role ${role}${days === null ? '' : ` for ${count(days, 'day')}`}`,
  stock: (left) => (left === 0 ? '**sold out**' : `${number(left)} in stock`),
  outcomes: {
    voucher: (link, name) => ['✅ **Voucher bought**:', name, `It's in your ${link('sac')}.`],
    role: (_link, name) => ['✅ **Reward bought**:', name, 'Your role comes in a moment.'],
    extension: (link, name) => ['✅ **Role extended**:', name, `Your ${link('sac')} says until when.`],
    soldOut: () => ['❌ **Sold out**', 'There are none left.', NOT_CHARGED],
    hasRole: () => ['❌ **You already have this role**', 'No need to buy it.', NOT_CHARGED],
    reclaimable: (link) => ['❌ **You already bought this role**', NOT_CHARGED, `Get it back in ${link('sac')}.`],
    removed: () => ['❌ **This role was taken from you**', NOT_CHARGED, 'Only a moderator can return it.'],
    tooManyDays: () => [
      '❌ **You already have this role**',
      `for over ${count(ROLE_DAYS_AHEAD_LIMIT, 'day')}.`,
      NOT_CHARGED,
    ],
    beingGiven: () => ['❌ **This role is already on its way**', 'Wait until you have it.', NOT_CHARGED],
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
    removed: (name) => `${name} · role removed`,
    refunded: (name, price) => `${name} · ${gold(price)} refunded`,
    others: (lines) => `and ${number(lines)} more`,
    howToUse: 'To use a voucher, ask a manager.',
    askForRemoved: 'Only a moderator can give back a role that was removed.',
    missing: 'You lost a role when you left the server. Getting it back is free.',
    reclaim: 'Get it back',
    reclaimed: (names) => `✅ You get ${names} back in a moment.`,
    unavailable: (names) => `I can't give you ${names} back for now. Tell a manager.`,
    staysRemoved: (names) => `Someone removed ${names} from you, and only a moderator can undo that.`,
    nothingMissing: 'None of your roles is missing.',
  },

  losses: {
    vouchers: 'You lose these vouchers',
    roles: 'You lose these roles',
    notGiven: (name) => `${name} · on its way`,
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
  help: (link) => `**Rewards**
${link('gestion recompense')}: sells a role, or a voucher
${link('gestion bons')}: bought vouchers, to use or to refund`,
};

export const rewardManaging: typeof fr.rewardManaging = {
  added: '✅ Reward added to the shop.',
  changed: '✅ Reward changed. Those already bought stay as they are.',
  removed: '🗑️ Reward removed from the shop. Those who bought it keep it.',
  voucherHint: (link) => `Bought vouchers will wait for you in ${link('gestion bons')}.`,
  shopOff: (link) => `⚠️ The shop is switched off: reopen it in ${link('gestion reglages')}.`,
  nameOfReward: (link) =>
    `A reward already has this name. Choose another, or change it with ${link('gestion recompense')}.`,
  catalogueClash: (link) =>
    `**Catalogue refused**: nothing has changed. An item can't have a reward's name in any language. Rename the item in a file, or remove the reward with ${link('gestion retirer')}.`,
  clash: (item, reward) => `- ${item}: same name as the reward ${reward}`,
  refused: (cause) => `Reward refused: ${cause}.`,
  refusals: {
    tooMany: (link) => `The shop already has ${REWARD_LIMIT} rewards. Remove one with ${link('gestion retirer')}.`,
    nameOfItem: (link) =>
      `An item in the shop already has this name. Choose another, or remove the item with ${link('gestion retirer')}.`,
    otherEmoji: () =>
      'A reward already has this name, with another emoji, so I changed nothing. Choose another name, or leave out the emoji to change that one.',
    daysWithoutRole: (link) =>
      `Only a role can be timed. Add a ${link.option('gestion recompense role')}, or leave out ${link.option('gestion recompense jours')} to make a voucher.`,
    outOfBounds: () => `A role lasts ${ROLE_DAYS_LIMIT} days at most, and stock goes up to ${number(STOCK_LIMIT)}.`,
    changedMeanwhile: () => 'Someone has just changed this reward, so I changed nothing. Try again.',
  },

  roleRefused: '**Role refused**: nothing has changed.',
  needsManageRoles: `To sell a role, you need the ${quoted('Manage Roles')} permission.`,
  aboveManager: 'This role is not below yours. Ask someone who ranks higher.',
  discordAway: "Discord isn't giving me the server's roles or channels. Try again in a moment.",
  unchecked: (channels) =>
    `⚠️ **I couldn't check ${count(channels, 'channel')}** that I can't view. If this role can moderate or manage there, so will its buyers.`,
  sellAnyway: 'Put it on sale anyway?',
  failing: (name) => `⚠️ **${name} is failing.**`,
  failingBriefly: (link) => `⚠️ Failing: ${link('gestion bons')} says why.`,
  obstacles: {
    roleGone: () => 'This role no longer exists. Choose another, or remove the reward.',
    everyone: () => 'Everyone already has the @\u200beveryone role. Choose another.',
    managed: () => 'This role is managed by a bot, an integration or boosts, so nobody can give it. Choose another.',
    powerful: () => 'This role can moderate or manage the server. Take those permissions from it, or choose another.',
    powerfulInChannel: () =>
      'This role can moderate or manage a channel. Take those permissions from it there, or choose another.',
    noPermission: (invitation) =>
      `I lack the ${quoted('Manage Roles')} permission. [This link gives it to me](<${invitation}>).`,
    aboveBot: () => "This role is not below mine. In the server's settings, drag my role above it.",
    twoFactor: () =>
      'This server requires two-factor authentication to moderate. Whoever hosts the bot must turn it on for their account.',
    refused: () => 'Discord refuses to give this role. Choose another.',
    cannotTakeBack: (invitation) =>
      `I can't take this role back when its time is up, and I try again each hour. I need a role above it, and [the ${quoted('Manage Roles')} permission](<${invitation}>).`,
  },
  powers: {
    Administrator: 'Administrator',
    ManageGuild: 'Manage Server',
    ManageRoles: 'Manage Roles',
    ManageChannels: 'Manage Channels',
    ManageMessages: 'Manage Messages',
    ManageThreads: 'Manage Threads',
    ManageNicknames: 'Manage Nicknames',
    ManageWebhooks: 'Manage Webhooks',
    ManageGuildExpressions: 'Manage Expressions',
    ManageEvents: 'Manage Events',
    KickMembers: 'Kick Members',
    BanMembers: 'Ban Members',
    ModerateMembers: 'Timeout Members',
    MuteMembers: 'Mute Members',
    DeafenMembers: 'Deafen Members',
    MoveMembers: 'Move Members',
    PinMessages: 'Pin Messages',
    MentionEveryone: 'Mention Everyone',
    ViewAuditLog: 'View Audit Log',
    ViewGuildInsights: 'View Server Insights',
    ViewCreatorMonetizationAnalytics: 'View Subscription Insights',
  },

  vouchers: {
    title: '### 🎟️ Vouchers',
    waiting: (total) => `${count(total, 'voucher')} waiting, oldest first.`,
    none: 'No voucher is waiting.',
    howToSell: (link) => `To sell some, create a reward with no role with ${link('gestion recompense')}.`,
    use: 'Used',
    refund: 'Refund',
    refresh: 'Refresh',
    next: 'Next',
    used: (name) => `✅ Voucher used: ${name}.`,
    refunded: (name, price) => `✅ Voucher refunded, for ${gold(price)}: ${name}.`,
    alreadySettled: 'This voucher was already used or refunded, so I did nothing more.',
  },
};
