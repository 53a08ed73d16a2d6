import { Parser } from 'htmlparser2';
import { UNPACKED_BYTES_LIMIT } from '../../limits/spreadsheet.ts';
import type { ZippedFile } from '../zip.ts';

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

const DEPTH_LIMIT = 64;

/** All visits draw on one allowance, so that many sheets cannot add up to more than a large one. */
export function partsOf(files: ReadonlyMap<string, ZippedFile>): VisitPart {
  let allowance = UNPACKED_BYTES_LIMIT;
  return async (path, visitor) => {
    const file = files.get(path);
    if (!file) return false;
    allowance -= file.size;
    if (allowance < 0) throw new WorkbookFault('hugeWorkbook');
    await visitXml(file, visitor);
    return true;
  };
}

async function visitXml(file: ZippedFile, visitor: Visitor): Promise<void> {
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
  const decoder = new TextDecoder();
  for await (const chunk of file.unpack()) parser.write(decoder.decode(chunk, { stream: true }));
  if (ancestors.length > 0) throw new WorkbookFault('damagedWorkbook');
}
