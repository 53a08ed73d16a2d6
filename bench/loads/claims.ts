import { actorOf, command } from '../asking.ts';
import { percentile } from '../figures.ts';
import { SCHOOL, upTo } from '../population.ts';
import type { Load, PostgresStage } from './load.ts';
import { inLedger } from './witness.ts';

const CROWD = 300;
/** Enough for the median to leave out the bot's jobs, which use the database too. */
const LONE_CLAIMS = 9;

async function claim({ discord, ask }: PostgresStage, member: number): Promise<boolean> {
  const gesture = command(discord, actorOf(member), 'quotidien');
  return (await ask(gesture, 'Voici ton or', inLedger(gesture, 'daily'))).told === 'served';
}

async function roundTripsAlone(stage: PostgresStage, firstMember: number): Promise<number> {
  const counts: number[] = [];
  for (const rank of upTo(LONE_CLAIMS)) {
    const before = stage.roundTrips();
    await claim(stage, firstMember + rank);
    counts.push(stage.roundTrips() - before);
  }
  return percentile(counts, 50);
}

/** The crowd is of newcomers, whose claim also creates their character. */
export const claims: Load = {
  name: 'A server claims `/quotidien` at once',
  engine: 'postgres',
  async prepare(stage) {
    const { note, roundTrips, scale } = stage;
    note('round trips of a claim alone', await roundTripsAlone(stage, 0));
    note("round trips of a newcomer's claim alone", await roundTripsAlone(stage, SCHOOL.characters + CROWD));
    async function crowd(): Promise<void> {
      const before = roundTrips();
      const served = await Promise.all(upTo(CROWD * scale).map((rank) => claim(stage, SCHOOL.characters + rank)));
      note('claims served', served.filter(Boolean).length);
      note("round trips a claim in the crowd, with the bystanders'", (roundTrips() - before) / served.length);
    }
    return { phases: { claims: crowd } };
  },
};
