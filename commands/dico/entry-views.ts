import type { ModalBuilder } from '@discordjs/builders';
import type { ModalSubmitInteraction } from 'discord.js';
import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import type { Entry, StoredEntry } from '../../src/dictionary/entry-rules.ts';
import type { Saved, Spared } from '../../src/dictionary/entry-service.ts';
import { form, typedIn } from '../../src/discord/form.ts';
import { small } from '../../src/discord/markdown.ts';
import { digestOf } from '../../src/discord/route.ts';
import {
  button,
  card,
  menu,
  refusal,
  row,
  text,
  type Button,
  type Maybe,
  type Part,
  type View,
} from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { KEY_LIMIT, VALUE_LIMIT } from '../../src/limits/dictionary.ts';
import { entryLines, keyText, nameLine, valueWithin } from './lines.ts';
import { routes } from './routes.ts';
import { undoButton } from './undo-views.ts';

/** For an entry and the one that it replaced. */
const ENTRIES_ROOM = 3750;

export function digestOfEntry({ key, value }: Entry): string {
  return digestOf([key, value]);
}

function entryButtons({ t }: I18n, dictionary: Dictionary, entry: StoredEntry): Button[] {
  const ids = { dictionaryId: dictionary.id, entryId: entry.id };
  return [
    button(t.dico.edit, routes.edit.id(ids)),
    button(t.dico.remove, routes.remove.id({ ...ids, shown: digestOfEntry(entry) })),
  ];
}

export function entryView(
  i18n: I18n,
  dictionary: Dictionary,
  entry: StoredEntry,
  aside?: 'setAside' | 'broughtBack',
): View {
  const { dico } = i18n.t;
  const backId = routes.bringBack.id({ dictionaryId: dictionary.id, entryId: entry.id });
  return card(
    'plain',
    text(nameLine(i18n, dictionary), ...entryLines(entry), aside && small(dico[aside])),
    row(aside === 'setAside' && button(dico.bringBack, backId)),
    row(...entryButtons(i18n, dictionary, entry)),
  );
}

/** Replaces a card whose entry changed before « Supprimer » was pressed. */
export function changedEntryView(i18n: I18n, { dictionary, entry }: Spared): View {
  return card(
    'bad',
    text(nameLine(i18n, dictionary), ...entryLines(entry), i18n.t.dico.entryChanged),
    row(...entryButtons(i18n, dictionary, entry)),
  );
}

export function savedLines(i18n: I18n, { kind, dictionary, entry, before }: Saved): Maybe<string>[] {
  const { t } = i18n;
  const lines = entryLines(entry);
  const formerKey = before && before.key !== entry.key && keyText(before.key);
  const room = ENTRIES_ROOM - [...lines, formerKey].join('').length;
  const formerValue = before && before.value !== entry.value && valueWithin(before.value, room);
  return [
    nameLine(i18n, dictionary),
    t.dico.saved[kind](entry.slot),
    ...lines,
    before && small(t.dico.formerly),
    formerKey,
    formerValue,
  ];
}

export function savedView(i18n: I18n, saved: Saved): View {
  const { kind, dictionary, entry } = saved;
  return card(
    'good',
    text(...savedLines(i18n, saved)),
    row(...entryButtons(i18n, dictionary, entry), kind === 'replaced' && undoButton(i18n, dictionary)),
  );
}

export function removedView(i18n: I18n, dictionary: Dictionary, entry: StoredEntry): View {
  const said = text(nameLine(i18n, dictionary), i18n.t.dico.removed(keyText(entry.key)));
  return card('good', said, row(undoButton(i18n, dictionary)));
}

export function entryMenu({ t }: I18n, { id }: Dictionary, entries: readonly StoredEntry[]): Part {
  const options = entries.map((entry) => ({ label: entry.key, value: entry.id }));
  return menu(routes.pick.id({ dictionaryId: id }), t.dico.pick, options);
}

export function absentView(i18n: I18n, dictionary: Dictionary, key: string, nearest: readonly StoredEntry[]): View {
  const { t, link } = i18n;
  const lines = [nameLine(i18n, dictionary), t.dico.absent(keyText(key))];
  if (nearest.length === 0) return refusal(...lines, t.dico.addHint(link));
  const keys = nearest.map((entry) => keyText(entry.key)).join(', ');
  return card('bad', text(...lines, t.dico.nearest(keys)), entryMenu(i18n, dictionary, nearest));
}

export function entryForm({ t }: I18n, id: string, title: string, start: Partial<Entry>, hint?: string): ModalBuilder {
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
