import type { Action, Outcome } from '../site/wire.ts';
import { openForm } from './form.ts';
import { send, warn } from './server.ts';
import { locale, session } from './session.ts';
import { texts } from './texts.ts';

function explain({ option, objection }: Extract<Outcome, { kind: 'objection' }>, action: Action): string {
  const command = session.scene.commands.find(({ name }) => 'command' in action && name === action.command);
  const parameter = command?.parameters.find(({ name }) => name === option);
  const detail =
    'limit' in objection ? objection.limit.toLocaleString(locale()) : texts().kinds[parameter?.kind ?? 'text'];
  return texts().objections[objection.kind](parameter?.label ?? 'message', detail);
}

/** Does something as the current member, and says whether it went through. Messages come back through the feed. */
export async function act(action: Action): Promise<boolean> {
  warn();
  const outcome = await send(action);
  if (outcome?.kind === 'form')
    openForm(outcome.form, (values) => act({ kind: 'submit', form: outcome.form.id, values }));
  if (outcome?.kind === 'objection') warn(explain(outcome, action));
  if (outcome?.kind === 'gone' || outcome?.kind === 'unanswered') warn(texts()[outcome.kind]);
  return outcome?.kind === 'done' || outcome?.kind === 'form';
}
