import type { ModalBuilder } from '@discordjs/builders';
import type { ModalSubmitInteraction } from 'discord.js';
import type { StoredEntry } from '../../src/dictionary/entry-store.ts';
import { KEY_LIMIT, VALUE_LIMIT, type Entry } from '../../src/dictionary/entry.ts';
import type { Dictionary } from '../../src/dictionary/shelf.ts';
import type { Saved } from '../../src/dictionary/writing.ts';
import { form, typedIn } from '../../src/discord/form.ts';
import { button, card, menu, refusal, row, text, type Button, type Part, type View } from '../../src/discord/view.ts';
import type { Voice } from '../../src/i18n/index.ts';
import { entryLines, keyText, nameLine } from './lines.ts';
import { routes } from './routes.ts';

export function undoButton({ t }: Voice, { id, revision }: Dictionary): Button {
  return button(t.dico.undo, routes.undo.id({ dictionaryId: id, revision }));
}

function entryButtons({ t }: Voice, dictionary: Dictionary, entry: StoredEntry): Button[] {
  const ids = { dictionaryId: dictionary.id, entryId: entry.id };
  return [button(t.dico.edit, routes.edit.id(ids)), button(t.dico.remove, routes.remove.id(ids))];
}

export function entryView(voice: Voice, dictionary: Dictionary, entry: StoredEntry): View {
  return card(
    'plain',
    text(nameLine(dictionary), ...entryLines(entry)),
    row(...entryButtons(voice, dictionary, entry)),
  );
}

export function savedView(voice: Voice, { kind, dictionary, entry }: Saved): View {
  return card(
    'good',
    text(nameLine(dictionary), voice.t.dico.saved[kind](entry.slot)),
    text(...entryLines(entry)),
    row(kind === 'replaced' && undoButton(voice, dictionary), ...entryButtons(voice, dictionary, entry)),
  );
}

export function entryMenu({ t }: Voice, { id }: Dictionary, entries: readonly StoredEntry[]): Part {
  const options = entries.map((entry) => ({ label: entry.key, value: entry.id }));
  return menu(routes.pick.id({ dictionaryId: id }), t.dico.pick, options);
}

export function absentView(voice: Voice, dictionary: Dictionary, key: string, nearest: readonly StoredEntry[]): View {
  const { t, link } = voice;
  const lines = [nameLine(dictionary), t.dico.absent(keyText(key))];
  if (nearest.length === 0) return refusal(...lines, t.dico.addHint(link));
  const keys = nearest.map((entry) => keyText(entry.key)).join(', ');
  return card('bad', text(...lines, t.dico.nearest(keys)), entryMenu(voice, dictionary, nearest));
}

export function entryForm({ t }: Voice, id: string, title: string, start: Partial<Entry>, hint?: string): ModalBuilder {
  return form(
    id,
    title,
    { id: 'cle', label: t.dico.key, maxLength: KEY_LIMIT, value: start.key },
    { id: 'valeur', label: t.dico.value, maxLength: VALUE_LIMIT, value: start.value, hint, multiline: true },
  );
}

export function entryTypedIn(interaction: ModalSubmitInteraction): Entry {
  return { key: typedIn(interaction, 'cle'), value: typedIn(interaction, 'valeur') };
}
