// The child process that `readCatalogueFile` starts to read one catalogue.

import { readCatalogue } from '../src/character/catalogue-file.ts';
import { serveReading } from '../src/files/child-process.ts';

serveReading((filename, bytes) => readCatalogue(filename, bytes));
