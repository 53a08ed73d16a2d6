import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BesaceProcess, FROM_BUILD } from '../support/process.ts';

/** What `npm start` gives with no token: the built bot and its page, in a folder of their own. */
export class RealPlayground {
  url = '';
  readonly #folder = mkdtempSync(join(tmpdir(), 'besace-playground-'));
  readonly #runs: BesaceProcess[] = [];

  /** After the first time, on the same port, so that an open tab finds it again. */
  async start(): Promise<this> {
    const env = { PORT: this.url ? new URL(this.url).port : '0', USER_ACTIONS_PER_MINUTE: '100000' };
    const run = new BesaceProcess({ command: FROM_BUILD, cwd: this.#folder, env });
    this.#runs.push(run);
    [this.url] = await run.printed(/(?<=open at )\S+(?= )/);
    return this;
  }

  /** Whatever it printed besides its greeting: the bot's warnings, and requests that Discord would refuse. */
  get complaints(): string[] {
    const lines = this.#runs.flatMap(({ output }) => output.split('\n'));
    return lines.filter((line) => line.startsWith('{') || line.startsWith('Discord would refuse'));
  }

  async stop(): Promise<void> {
    await this.#runs.at(-1)?.stop();
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.#folder, { recursive: true });
  }
}
