import { postgresIsInstalled } from '../../test/support/postgres.ts';
import { printTable } from '../figures.ts';
import { TENTH } from '../population.ts';
import { cellsOf, COLUMNS, driverOf, repeated, type Scenario } from '../scenario.ts';
import { mixed } from '../workloads.ts';

const WARM_UP = 4000;
const MEASURED = 4000;

/** What the bot's own process costs on the other engine. It has no target, and serves to size a deployment. */
export const postgres: Scenario = async (plan) => {
  if (!postgresIsInstalled) {
    console.log('PostgreSQL is not installed, so it is not measured.\n');
    return [];
  }
  const runs = await repeated(plan, () =>
    plan.rig.withPostgres(TENTH, ({ url }) =>
      plan.rig.withBotOn(url, async (subject) => {
        const driver = await driverOf(subject, mixed, TENTH);
        await driver.flatOut(WARM_UP * plan.share, plan.atOnce);
        return driver.flatOut(MEASURED * plan.share, plan.atOnce);
      }),
    ),
  );
  printTable([`PostgreSQL, ${plan.atOnce} at once`, ...COLUMNS], [['Mixed', ...cellsOf(runs)]]);
  return [];
};
