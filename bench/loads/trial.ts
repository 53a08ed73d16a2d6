import { openStore, withStore } from '../../src/storage/open.ts';
import { startDelay } from '../../test/support/delay.ts';
import { OTHER_SERVER, SCHOOL, SERVER } from '../population.ts';
import type { Launch, Rig, Subject } from '../rig.ts';
import { standBy, type Waits } from './bystanders.ts';
import { footprintOf, type Footprint } from './footprint.ts';
import type { Load, Script, Stage } from './load.ts';
import { Witness } from './witness.ts';

const ROUND_TRIP_MS = 1;

/** One load at one size, in a process of its own. */
export interface Trial {
  readonly phases: ReadonlyMap<string, Footprint>;
  readonly waits: Waits;
  readonly notes: ReadonlyMap<string, number>;
  /** What the load itself asked for and did not get. */
  readonly faults: readonly string[];
  readonly complaints: readonly string[];
  readonly silences: number;
  /** Carried out, though the member was told that it had failed. */
  readonly unannounced: number;
}

interface Setting {
  /** As the benchmark reaches it, and as the bot does. */
  readonly database: { readonly direct: string; readonly forBot: string };
  readonly files: readonly string[];
  readonly prepare: (stage: Stage) => Promise<Script>;
}

async function perform(
  { discord, pid }: Subject,
  witness: Witness,
  files: readonly string[],
  script: Script,
): Promise<Pick<Trial, 'phases' | 'waits'>> {
  const phases = new Map<string, Footprint>();
  const over = new AbortController();
  async function play(): Promise<void> {
    for (const [name, phase] of Object.entries(script.phases)) phases.set(name, await footprintOf(pid, files, phase));
  }
  const [waits] = await Promise.all([standBy(discord, witness, over.signal), play().finally(() => over.abort())]);
  script.afterwards?.();
  return { phases, waits };
}

function tryIn(rig: Rig, { env }: Load, scale: number, { database, files, prepare }: Setting): Promise<Trial> {
  const notes = new Map<string, number>();
  const faults: string[] = [];
  const complaints: string[] = [];
  const launch: Launch = {
    servers: [SERVER, OTHER_SERVER],
    env: { USER_ACTIONS_PER_MINUTE: undefined, ...env },
    onComplaint: (complaint) => complaints.push(complaint),
  };
  return withStore(openStore(database.direct), async ({ db }) => {
    async function run(subject: Subject): Promise<Pick<Trial, 'phases' | 'waits'> & { witness: Witness }> {
      const witness = new Witness(subject.discord);
      const script = await prepare({
        discord: subject.discord,
        db,
        scale,
        fault: (what) => faults.push(what),
        note: (name, value) => notes.set(name, value),
        async ask(gesture, expected, evidence) {
          const heard = await witness.ask(gesture, expected, evidence);
          if (heard.told !== 'served') faults.push(`${gesture.name ?? 'A press'}: ${heard.text ?? 'no answer'}`);
          return heard;
        },
      });
      return { witness, ...(await perform(subject, witness, files, script)) };
    }
    const { witness, ...measured } = await rig.withBotOn(database.forBot, run, launch);
    return { ...measured, notes, faults, complaints, silences: witness.silences, unannounced: await witness.audit(db) };
  });
}

export async function trialOf(rig: Rig, load: Load, scale: number): Promise<Trial> {
  if (load.engine === 'sqlite') {
    const path = await rig.copyOf(SCHOOL);
    return tryIn(rig, load, scale, {
      database: { direct: path, forBot: path },
      files: [path, `${path}-wal`],
      prepare: (stage) => load.prepare(stage),
    });
  }
  return rig.withPostgres(SCHOOL, async (server) => {
    const delay = await startDelay(server.url, ROUND_TRIP_MS);
    const trial = await tryIn(rig, load, scale, {
      database: { direct: server.url, forBot: delay.url },
      files: [],
      prepare: (stage) => load.prepare({ ...stage, server, roundTrips: () => delay.roundTrips }),
    }).finally(() => delay.close());
    return { ...trial, notes: new Map([...trial.notes, ['mean delay really added, ms', delay.meanDelayMs]]) };
  });
}
