/** The largest file that is read or written. */
export const FILE_BYTES_LIMIT = 5 * 1024 * 1024;
/** The most non-empty rows in a file: room for everything that one member may own, and for some faulty lines. */
export const ROW_LIMIT = 60_000;
/** The last column of a workbook that may hold a value. */
export const COLUMN_LIMIT = 100;
/** The most rows, empty ones included: all that Excel has. */
export const LINE_LIMIT = 1_048_576;
/** The most that the sheets and texts of a workbook may weigh once unpacked. */
export const UNPACKED_BYTES_LIMIT = 40 * 1024 * 1024;

/** How long the process that reads a file may work without giving any entries. */
export const READ_TIME_LIMIT_MS = 30_000;
/** All that it may hold in memory, Node itself included, and the 64 MiB of dead buffers that V8 lets pile up. */
export const READ_MEMORY_LIMIT = 200 * 1024 * 1024;
