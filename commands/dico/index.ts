import { slash, withSubcommands, type SlashCommand, type Subcommand } from '../../src/discord/command.ts';
import { keepAction } from '../confirmation.ts';
import type { Dependencies } from '../dependencies.ts';
import { add } from './add.ts';
import { capacity } from './capacity.ts';
import { empty } from './empty.ts';
import { exporting } from './export.ts';
import { chosenUndo } from './history.ts';
import { importing } from './import.ts';
import { list } from './list.ts';
import { open } from './open.ts';
import { contains, slot } from './probe.ts';
import { progress } from './progress.ts';
import { remove } from './remove.ts';
import { followerReport } from './report.ts';
import { revise } from './revise.ts';
import { search } from './search.ts';
import { slotArrays } from './slots.ts';
import { state } from './state.ts';
import { undoAction } from './undo.ts';
import { view } from './view.ts';

/** `forLists` are its subcommands that belong with `/listes`, which leans on this folder. */
export function dico(dependencies: Dependencies, forLists: readonly Subcommand[]): SlashCommand {
  return withSubcommands(
    slash('anywhere', ['dico', 'Ton dictionnaire personnel'], ['dictionary', 'Your personal dictionary']),
    [
      add,
      view,
      search,
      list,
      revise,
      progress(dependencies),
      followerReport(dependencies),
      ...forLists,
      remove,
      contains,
      slot,
      slotArrays(dependencies),
      state,
      capacity,
      open,
      importing(dependencies),
      exporting,
      empty,
    ],
    [undoAction, chosenUndo.action, keepAction],
  );
}
