import type { Action, ActionResult } from '../site/protocol.ts';
import { openForm } from './form.ts';
import { clearNotice, warn } from './notice.ts';
import { send } from './server.ts';
import { locale, me, session } from './session.ts';
import { texts } from './texts.ts';

function explain({ option, objection }: Extract<ActionResult, { kind: 'objection' }>, action: Action): string {
  const command = session.pageState.commands.find(({ name }) => 'command' in action && name === action.command);
  const parameter = command?.parameters.find(({ name }) => name === option);
  const detail =
    'limit' in objection ? objection.limit.toLocaleString(locale()) : texts().kinds[parameter?.kind ?? 'text'];
  const kind = objection.kind === 'wrongType' && parameter?.offers.length ? 'notAChoice' : objection.kind;
  return texts().objections[kind](parameter?.label ?? 'message', detail);
}

/** Does something as the current member, and says whether it went through. Messages come back through the feed. */
export async function act(action: Action): Promise<boolean> {
  const actor = me()?.id;
  clearNotice();
  const outcome = await send(action);
  // A form or a notice is for the member who acted, and the tab may have switched to another.
  if (me()?.id !== actor) return true;
  if (outcome?.kind === 'form')
    openForm(outcome.form, (values) => act({ kind: 'submit', form: outcome.form.id, values }));
  if (outcome?.kind === 'objection') warn(explain(outcome, action));
  if (outcome?.kind === 'gone' || outcome?.kind === 'unanswered' || outcome?.kind === 'noQuiz')
    warn(texts()[outcome.kind]);
  return outcome?.kind === 'done' || outcome?.kind === 'form';
}

/** Acts from a button or a menu, which pulses until the bot has acknowledged the press. */
export async function actFrom(control: HTMLElement, action: Action): Promise<void> {
  control.classList.add('pressed');
  await act(action);
  control.classList.remove('pressed');
}
