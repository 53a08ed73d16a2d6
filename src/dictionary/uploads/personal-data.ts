import type { DomainData } from '../../privacy/domain-data.ts';
import { untilDone } from '../../storage/batches.ts';
import { isoDate } from '../../time/calendar.ts';
import type { UploadFolder } from './upload-folder.ts';
import { sweepUploads } from './upload-service.ts';
import { deleteExpiredUploads, deleteUploadsOf, liveUploads, UPLOAD_MS } from './upload-store.ts';

export function uploadData(folder: UploadFolder): DomainData {
  return {
    personalTables: ['uploads'],

    /** A file is named and not copied: its sender has it, and it may outweigh a whole part of the export. */
    async *export({ db, now }, memberId) {
      const rows: object[] = [];
      for (const { id, at } of await liveUploads(db, now, memberId)) {
        const notes = await folder.notesOf(id);
        const pasted = notes && notes.filename === undefined ? (await folder.bytesOf(id))?.toString() : undefined;
        const times = { at: isoDate(at), expiresAt: isoDate(at + UPLOAD_MS) };
        rows.push({ ...times, filename: notes?.filename, bytes: await folder.sizeOf(id), pasted });
      }
      yield { section: 'recentImports', rows };
    },

    scopesOf: async (_db, memberId) => [`member:${memberId}`],
    erase: ({ tx }, memberId) => deleteUploadsOf(tx, memberId),
    finishErasures: (context) => sweepUploads(context, folder),

    async prune(context) {
      await untilDone(() => context.write([], (tx) => deleteExpiredUploads(tx, context.now)));
      await sweepUploads(context, folder);
    },
  };
}
