// The child process that `readCatalogueFile` starts to read one catalogue.

import { serveReading } from '../files/child-process.ts';
import { readCatalogue } from './catalogue-file.ts';

serveReading((filename, bytes) => readCatalogue(filename, bytes));
