import { serveReading } from '../../spreadsheet/process/child.ts';
import { readCatalogue } from './catalogue-file.ts';

serveReading((filename, bytes) => readCatalogue(filename, bytes));
