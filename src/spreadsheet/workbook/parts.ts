import { Parser } from 'htmlparser2';
import { UNPACKED_BYTES_LIMIT } from '../outcomes.ts';
import { inSlices } from '../pace.ts';
import { type Packed, unpack } from '../zip.ts';

/** Ends a reading from deep inside the XML parser; `readWorkbook` turns it into a refusal. */
export class WorkbookFault extends Error {
  readonly refusal: 'hugeWorkbook' | 'damagedWorkbook' | 'tooManyRows';

  constructor(refusal: WorkbookFault['refusal']) {
    super(refusal);
    this.refusal = refusal;
  }
}

export type Attributes = Readonly<Record<string, string | undefined>>;

/** Element names come without their namespace prefix. */
export interface Visitor {
  open?(name: string, attributes: Attributes, parent: string | undefined): void;
  close?(name: string, text: string): void;
}

/** Goes through one XML part of the workbook, and says whether it exists. */
export type VisitPart = (path: string, visitor: Visitor) => Promise<boolean>;

const CHUNK_LENGTH = 32_768;
const DEPTH_LIMIT = 64;

/** All visits draw on one allowance, so that many sheets cannot add up to more than a large one. */
export function partsOf(files: ReadonlyMap<string, Packed>): VisitPart {
  let allowance = UNPACKED_BYTES_LIMIT;
  return async (path, visitor) => {
    const file = files.get(path);
    if (!file) return false;
    allowance -= file.size;
    const xml = allowance < 0 ? 'oversized' : await unpack(file);
    if (typeof xml === 'string') throw new WorkbookFault(xml === 'oversized' ? 'hugeWorkbook' : 'damagedWorkbook');
    await visitXml(xml, visitor);
    return true;
  };
}

async function visitXml(xml: Buffer, visitor: Visitor): Promise<void> {
  const ancestors: string[] = [];
  let text = '';
  const parser = new Parser(
    {
      onopentag(tag, attributes): void {
        const name = tag.slice(tag.indexOf(':') + 1);
        visitor.open?.(name, attributes, ancestors.at(-1));
        if (ancestors.push(name) > DEPTH_LIMIT) throw new WorkbookFault('damagedWorkbook');
        text = '';
      },
      ontext(piece): void {
        text += piece;
      },
      onclosetag(): void {
        const name = ancestors.pop() ?? '';
        visitor.close?.(name, text);
        text = '';
      },
    },
    { xmlMode: true },
  );
  await inSlices(chunksOf(xml), (chunk) => parser.write(chunk));
  if (ancestors.length > 0) throw new WorkbookFault('damagedWorkbook');
}

function* chunksOf(xml: Buffer): Generator<string> {
  const decoder = new TextDecoder();
  for (let at = 0; at < xml.length; at += CHUNK_LENGTH) {
    yield decoder.decode(xml.subarray(at, at + CHUNK_LENGTH), { stream: true });
  }
}
