import type {
  AutocompleteInteraction,
  BaseInteraction,
  ChatInputCommandInteraction,
  MessageComponentInteraction,
  MessageContextMenuCommandInteraction,
  ModalSubmitInteraction,
} from 'discord.js';
import type { I18n } from '../i18n/index.ts';
import type { Context } from '../storage/context.ts';
import type { DiscordApi } from './api.ts';
import type { Responder } from './responder.ts';

/** All that a handler gets: the interaction, the member's language, the services' context and a way to answer. */
export interface Request<Kind extends BaseInteraction = BaseInteraction> extends I18n {
  readonly interaction: Kind;
  /** Who is acting. */
  readonly memberId: string;
  readonly context: Context;
  readonly respond: Responder;
  /** For a message other than the answer. */
  readonly api: DiscordApi;
  /** Does long work when its turn comes in the one queue for it, then has `report` answer with its result. */
  readonly inBulk: <Result>(
    work: (context: BulkContext) => Promise<Result>,
    report: (result: Result) => Promise<void>,
  ) => Promise<void>;
}

export interface BulkContext extends Context {
  /** Says what the work is doing, which the member sees if it lasts. */
  readonly setStep: (line: string) => void;
}

export type SlashRequest = Request<ChatInputCommandInteraction>;
export type MenuRequest = Request<MessageContextMenuCommandInteraction>;
export type CompleteRequest = Request<AutocompleteInteraction>;
export type ClickRequest = Request<MessageComponentInteraction>;
export type FormRequest = Request<ModalSubmitInteraction>;
