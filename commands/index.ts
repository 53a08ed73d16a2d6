import type { Command } from '../src/discord/command.ts';
import type { Config } from '../src/runtime/config.ts';
import { createLogger } from '../src/runtime/log.ts';
import { aide } from './aide.ts';
import { aventure } from './aventure/index.ts';
import { bataille } from './bataille/index.ts';
import { classement } from './classement.ts';
import { createDependencies, type Dependencies } from './dependencies.ts';
import { capture } from './dico/capture.ts';
import { dico } from './dico/index.ts';
import { donnees } from './donnees.ts';
import { donner } from './donner.ts';
import { gestion } from './gestion/index.ts';
import { listes } from './listes/index.ts';
import { publishing } from './listes/publish.ts';
import { quiz } from './quiz/index.ts';
import { quotidien } from './quotidien.ts';
import { studySettings } from './reminders/settings.ts';
import { sac } from './sac/index.ts';
import { shop } from './shop/index.ts';
import { tournoi } from './tournoi/index.ts';

/** Every command. A new one is added here. */
export function createCommands(
  config: Config,
  dependencies: Dependencies = createDependencies(config, createLogger('silent')),
): readonly Command[] {
  return [
    aide(config),
    dico(dependencies, [studySettings, publishing]),
    capture,
    listes,
    quiz(dependencies),
    bataille(dependencies),
    tournoi(dependencies),
    aventure(dependencies),
    shop,
    sac,
    quotidien,
    donner,
    classement,
    gestion(dependencies),
    donnees(dependencies),
  ];
}
