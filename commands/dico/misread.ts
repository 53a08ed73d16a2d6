// « Mal lu ? »: the panel in which a member tries other ways to read their file, then applies one.

import type { ReadOptions } from '../../src/dictionary/files/options.ts';
import type { Reading, ReadRefusal } from '../../src/dictionary/files/reading.ts';
import { addChoice, previewOf, type Upload } from '../../src/dictionary/uploads.ts';
import { chosenIn, form, typedIn } from '../../src/discord/form.ts';
import type { BulkContext, Request } from '../../src/discord/request.ts';
import type { Action } from '../../src/discord/route.ts';
import type { Dependencies } from '../dependencies.ts';
import { causeOf } from '../files/report.ts';
import { changeInBulk } from './bulk.ts';
import { readSource, storeReading } from './import-steps.ts';
import { doubtLine, importedView, unusableView, withImportButtons } from './import-views.ts';
import { misreadRoutes } from './misread-routes.ts';
import { panelView, pickedIn, TYPE_ONE } from './misread-views.ts';
import { refuse } from './refusals.ts';

const SEPARATOR_LIMIT = 20;

interface Shown {
  readonly uploadId: string;
  readonly choice: number;
}

interface Rereading {
  readonly upload: Upload;
  readonly options: ReadOptions;
  readonly read: Reading | ReadRefusal;
}

/** Left until the turn in the queue is over. */
type Answer = () => Promise<void>;

function refuseGone({ respond, t, link }: Request): Promise<void> {
  return respond.refuse(t.misread.gone(link));
}

/** Columns that were picked mean nothing once the lines are cut another way. */
function amended(options: ReadOptions, change: ReadOptions): ReadOptions {
  const { keyColumn: _key, valueColumn: _value, ...others } = options;
  return { ...('separator' in change || 'twoLines' in change ? others : options), ...change };
}

async function reread(
  { uploads, log }: Dependencies,
  { memberId, t }: Request,
  context: BulkContext,
  { uploadId, choice }: Shown,
  change: ReadOptions = {},
): Promise<Rereading | undefined> {
  const upload = uploads.find(memberId, context.now);
  const shown = upload?.choices[choice];
  if (upload?.id !== uploadId || !shown) return undefined;
  context.setStep(t.bulk.steps.reading);
  const options = amended(shown, change);
  return { upload, options, read: await readSource(log, upload, options) };
}

function tryOut(dependencies: Dependencies, request: Request, shown: Shown, change: ReadOptions): Promise<void> {
  async function work(context: BulkContext): Promise<Answer> {
    const rereading = await reread(dependencies, request, context, shown, change);
    if (!rereading) return () => refuseGone(request);
    const { upload, options, read } = rereading;
    const choice = addChoice(upload, options);
    const warning = read.kind === 'read' ? doubtLine(request, read) : !read.layout && causeOf(request, read);
    return () =>
      request.respond.inPlace(panelView(request, { upload, choice, preview: previewOf(read, options), warning }));
  }
  return request.inBulk(work, (answer) => answer());
}

function apply(dependencies: Dependencies, request: Request, shown: Shown): Promise<void> {
  const { respond, t } = request;
  async function work(context: BulkContext): Promise<Answer> {
    const rereading = await reread(dependencies, request, context, shown);
    if (!rereading) return () => refuseGone(request);
    const { upload, options, read } = rereading;
    if (read.kind !== 'read' || read.entries.length === 0) return () => respond.privately(unusableView(request, read));
    context.setStep(t.bulk.steps.saving(read.entries.length));
    const result = await storeReading(request, context, upload, read, upload.applied.receipt);
    if (result.kind !== 'imported') return () => refuse(request, result);
    upload.applied = { choice: shown.choice, preview: previewOf(read, options), receipt: result.receipt };
    const view = withImportButtons(request, importedView(request, read, result), upload.id, result);
    return () => respond.inPlace(view);
  }
  return changeInBulk(request, work, (answer) => answer());
}

export function misreadActions(dependencies: Dependencies): Action[] {
  return [
    // In a message of its own, so that the report and its « Annuler » stay.
    misreadRoutes.open.onClick((request, { uploadId }) => {
      const { context, memberId, respond } = request;
      const upload = dependencies.uploads.find(memberId, context.now);
      if (upload?.id !== uploadId) return refuseGone(request);
      return respond.privately(panelView(request, { upload, ...upload.applied }));
    }),
    misreadRoutes.pick.onClick((request, { option, ...shown }) => {
      const value = chosenIn(request.interaction);
      if (value !== TYPE_ONE) return tryOut(dependencies, request, shown, pickedIn(option, value));
      const { menus, typeLabel, typeHint } = request.t.misread;
      const field = { id: 'separateur', label: typeLabel, hint: typeHint, maxLength: SEPARATOR_LIMIT };
      return request.respond.openForm(form(misreadRoutes.type.id(shown), menus.separator, field));
    }),
    misreadRoutes.type.onSubmit((request, shown) => {
      const separator = typedIn(request.interaction, 'separateur').slice(0, 2 * SEPARATOR_LIMIT);
      return tryOut(dependencies, request, shown, separator === '' ? {} : { separator, twoLines: false });
    }),
    misreadRoutes.turn.onClick((request, { option, to, ...shown }) =>
      tryOut(dependencies, request, shown, { [option]: to === 'on' }),
    ),
    misreadRoutes.apply.onClick((request, shown) => apply(dependencies, request, shown)),
  ];
}
