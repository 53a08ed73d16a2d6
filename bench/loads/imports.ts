import { transfer } from '../../src/i18n/fr/transfer.ts';
import { upTo } from '../population.ts';
import { accentsWorkbook, longCellWorkbook, wordList, type Upload } from './files.ts';
import { Importer } from './importer.ts';
import type { Load, Script, Stage } from './load.ts';

// At the usual size, as many files are sent, and each holds a tenth.

const CLASS = { members: 15, words: 16_000, valueLength: 50 };
const LARGEST_FILE = { rounds: 12, words: 16_000, valueLength: 280 };
const WORKBOOK = { rounds: 20, words: 4800 };
const ACCENTS = { rounds: 60, words: 1000, accents: 8000 };

export const wholeClass: Load = {
  name: 'A class imports at once',
  engine: 'sqlite',
  async prepare(stage) {
    const words = CLASS.words * stage.scale;
    const file = wordList(words, CLASS.valueLength, 0);
    stage.note('file, kB', file.bytes.length / 1000);
    const members = await Promise.all(upTo(CLASS.members).map((rank) => Importer.join(stage, rank)));
    const imports = (): Promise<unknown> =>
      Promise.all(members.map((member) => member.send(file, transfer.imported(words, 0, 0), 0)));
    return { phases: { imports } };
  },
};

/** Each file replaces every value of the one before, which the undo history keeps. */
async function replacing(stage: Stage, words: number, files: readonly Upload[]): Promise<Script> {
  stage.note('file, kB', Math.max(...files.map(({ bytes }) => bytes.length)) / 1000);
  const member = await Importer.join(stage);
  async function imports(): Promise<void> {
    for (const [round, file] of files.entries()) {
      const added = round === 0 ? words : 1;
      await member.send(file, transfer.imported(added, words - added, 0), round);
    }
  }
  return {
    phases: { imports, export: () => member.export(), erasure: () => member.erase() },
    afterwards: () => member.checkExport(words + files.length - 1),
  };
}

export const largestFile: Load = {
  name: 'The largest file, again and again',
  engine: 'sqlite',
  prepare(stage) {
    const words = LARGEST_FILE.words * stage.scale;
    const files = upTo(LARGEST_FILE.rounds).map((round) => wordList(words, LARGEST_FILE.valueLength, round));
    return replacing(stage, words, files);
  },
};

export const longCell: Load = {
  name: 'Workbooks that share a long cell',
  engine: 'sqlite',
  prepare(stage) {
    const words = WORKBOOK.words * stage.scale;
    const files = upTo(WORKBOOK.rounds).map((round) => longCellWorkbook(words, round));
    return replacing(stage, words, files);
  },
};

export const stackedAccents: Load = {
  name: 'Stacked accents',
  engine: 'sqlite',
  async prepare(stage) {
    const file = accentsWorkbook(ACCENTS.words, ACCENTS.accents * stage.scale);
    stage.note('file, kB', file.bytes.length / 1000);
    const member = await Importer.join(stage);
    // One after the other, since the queue would refuse all but the first without reading them.
    async function imports(): Promise<void> {
      for (let sent = 0; sent < ACCENTS.rounds; sent++) await member.send(file, transfer.nothingUsable);
    }
    return { phases: { imports } };
  },
};
