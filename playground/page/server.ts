import type { Action, Update, ActionResult } from '../site/protocol.ts';
import { clearNotice, warn } from './notice.ts';
import { session } from './session.ts';
import { texts } from './texts.ts';

/** The playground's own server wrote this JSON from the same types, so it needs no second check. */
const decode: <Value>(json: string) => Value = JSON.parse;

let events: EventSource | undefined;

function address(path: string, extra: Record<string, string> = {}): string {
  const query = new URLSearchParams({ language: session.language, ...extra });
  if (session.memberId) query.set('member', session.memberId);
  return `${path}?${query}`;
}

async function post<Reply>(url: string, body: BodyInit): Promise<Reply | undefined> {
  const response = await fetch(url, { method: 'POST', body }).catch(() => undefined);
  if (response?.ok) return decode<Reply>(await response.text());
  warn(response?.status === 413 ? texts().tooLarge : texts().unreachable);
  return undefined;
}

export function send(action: Action): Promise<ActionResult | undefined> {
  return post(address('/actions'), JSON.stringify(action));
}

/** The id under which the file can be given to a command or a form. */
export function upload(file: File): Promise<string | undefined> {
  clearNotice();
  return post(address('/uploads', { name: file.name }), file);
}

/** Follows the chat as the current member, in place of whoever was followed before. */
export function follow(onUpdate: (update: Update) => void): void {
  events?.close();
  events = new EventSource(address('/updates'));
  events.onmessage = ({ data }) => onUpdate(decode<Update>(String(data)));
  events.onerror = () => onUpdate({ kind: 'pageState', pageState: { ...session.pageState, online: false } });
}
