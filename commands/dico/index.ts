import { slash, withSubcommands, type SlashCommand } from '../../src/discord/command.ts';
import { keepAction } from '../confirmation.ts';
import { add } from './add.ts';
import { capacity } from './capacity.ts';
import { empty } from './empty.ts';
import { exporting } from './export.ts';
import { importing } from './import.ts';
import { list } from './list.ts';
import { open } from './open.ts';
import { contains, slot } from './probe.ts';
import { remove } from './remove.ts';
import { revise } from './revise.ts';
import { search } from './search.ts';
import { state } from './state.ts';
import { undoAction } from './undo.ts';
import { view } from './view.ts';

export const dico: SlashCommand = withSubcommands(
  slash('anywhere', ['dico', 'Ton dictionnaire personnel'], ['dictionary', 'Your personal dictionary']),
  [add, view, search, list, revise, remove, contains, slot, state, capacity, open, importing, exporting, empty],
  [undoAction, keepAction],
);
