import type {
  AutocompleteInteraction,
  BaseInteraction,
  ChatInputCommandInteraction,
  MessageComponentInteraction,
  MessageContextMenuCommandInteraction,
  ModalSubmitInteraction,
} from 'discord.js';
import type { Voice } from '../i18n/index.ts';
import type { Context } from '../storage/context.ts';
import type { Responder } from './responder.ts';

/** All that a handler gets: the interaction, the member's language, the services' context and a way to answer. */
export interface Request<Kind extends BaseInteraction = BaseInteraction> extends Voice {
  readonly interaction: Kind;
  /** Who is acting. */
  readonly memberId: string;
  readonly context: Context;
  readonly respond: Responder;
}

export type SlashRequest = Request<ChatInputCommandInteraction>;
export type MenuRequest = Request<MessageContextMenuCommandInteraction>;
export type CompleteRequest = Request<AutocompleteInteraction>;
export type ClickRequest = Request<MessageComponentInteraction>;
export type FormRequest = Request<ModalSubmitInteraction>;
