import type { Interaction } from 'discord.js';
import type { Command, MenuCommand, SlashCommand } from './command.ts';
import type { Request } from './request.ts';
import { splitId, type Action } from './route.ts';

/** Finds the handler of an interaction. */
export class Dispatcher {
  readonly #slash = new Map<string, SlashCommand>();
  readonly #menus = new Map<string, MenuCommand>();
  readonly #actions = new Map<string, Action>();

  constructor(commands: readonly Command[]) {
    for (const command of commands) {
      if ('runOnMessage' in command) {
        this.#menus.set(command.definition.name, command);
        continue;
      }
      this.#slash.set(command.definition.name, command);
      for (const action of command.actions ?? []) {
        if (this.#actions.has(action.name)) throw new Error(`Two actions are named ${action.name}`);
        this.#actions.set(action.name, action);
      }
    }
  }

  /** A name for logs and metrics, which is one of ours whatever the interaction holds. */
  nameOf(interaction: Interaction): string {
    if ('customId' in interaction) return this.#actions.get(splitId(interaction.customId).name)?.name ?? 'unknown';
    const { commandName } = interaction;
    if (!this.#slash.has(commandName) && !this.#menus.has(commandName)) return 'unknown';
    if (interaction.isAutocomplete()) return `${commandName} (autocomplete)`;
    const subcommand = interaction.isChatInputCommand() ? interaction.options.getSubcommand(false) : null;
    return subcommand ? `${commandName} ${subcommand}` : commandName;
  }

  async run(request: Request<Interaction>): Promise<void> {
    const { interaction, respond, t } = request;
    if (interaction.isAutocomplete()) {
      const choices = await this.#slash.get(interaction.commandName)?.complete?.({ ...request, interaction });
      return respond.suggest(choices ?? []);
    }
    if (interaction.isChatInputCommand()) {
      const running = this.#slash.get(interaction.commandName)?.run({ ...request, interaction });
      return running ?? respond.refuse(t.common.unknownCommand);
    }
    if (interaction.isMessageContextMenuCommand()) {
      const running = this.#menus.get(interaction.commandName)?.runOnMessage({ ...request, interaction });
      return running ?? respond.refuse(t.common.unknownCommand);
    }
    if (!('customId' in interaction)) return respond.refuse(t.common.unknownCommand);
    const { name, parts } = splitId(interaction.customId);
    const action = this.#actions.get(name);
    const running = interaction.isModalSubmit()
      ? action?.submit?.({ ...request, interaction }, parts)
      : action?.click?.({ ...request, interaction }, parts);
    return running ?? respond.refuse(t.common.unknownButton);
  }
}
