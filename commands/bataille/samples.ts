import type { Sample } from '../../src/discord/sample.ts';
import { picture, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { Painter } from '../../src/pictures/painter.ts';
import type { Table } from '../../src/war/tables/table-rules.ts';
import { confirmation } from '../confirmation.ts';
import { sampleTables } from './sample-tables.ts';
import { dealView } from './views/classic.ts';
import { rulesView } from './views/duel.ts';
import { resignQuestion } from './views/resignation.ts';
import { sceneOf, tableView } from './views/table.ts';

export function batailleSamples(i18n: I18n): Sample[] {
  const { language, t } = i18n;
  const painter = new Painter();
  const tables = sampleTables(language);

  /** A game goes on without its picture, but here a picture that fails is what the host needs to hear of. */
  async function withPicture(table: Table): Promise<View> {
    const scene = sceneOf(t, table);
    if (!scene) return tableView(table);
    const file = await painter.paint(scene.picture);
    if (!file) throw new Error('no picture was painted');
    return { ...tableView(table, picture(file, scene.description)), files: [file] };
  }

  return [
    ...Object.entries(tables).map(([name, table]) => ({ name: `bataille: ${name}`, draw: () => withPicture(table) })),
    { name: 'bataille: deal', draw: () => dealView(t, tables.trick) },
    {
      name: 'bataille: giving up',
      draw: () => confirmation(i18n, Date.now(), resignQuestion(i18n, tables.trick, '', true)),
    },
    { name: 'bataille: rules', draw: () => rulesView(i18n) },
  ];
}
