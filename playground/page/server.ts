import type { Action, News, Outcome } from '../site/wire.ts';
import { byId } from './dom.ts';
import { session } from './session.ts';
import { texts } from './texts.ts';

/** The playground's own server wrote this JSON from the same types, so it needs no second check. */
const decode: <Value>(json: string) => Value = JSON.parse;

let news: EventSource | undefined;

function address(path: string, extra: Record<string, string> = {}): string {
  const query = new URLSearchParams({ language: session.language, ...extra });
  if (session.memberId) query.set('member', session.memberId);
  return `${path}?${query}`;
}

/** Shows a problem above the message box, or with no text clears it. */
export function warn(text = ''): void {
  byId('notice').textContent = text;
}

async function post<Reply>(url: string, body: BodyInit): Promise<Reply | undefined> {
  const response = await fetch(url, { method: 'POST', body }).catch(() => undefined);
  if (response?.ok) return decode<Reply>(await response.text());
  warn(response?.status === 413 ? texts().tooLarge : texts().unreachable);
  return undefined;
}

export function send(action: Action): Promise<Outcome | undefined> {
  return post(address('/actions'), JSON.stringify(action));
}

/** The id under which the file can be given to a command or a form. */
export function upload(file: File): Promise<string | undefined> {
  return post(address('/uploads', { name: file.name }), file);
}

/** Follows the chat as the current member, in place of whoever was followed before. */
export function follow(onNews: (news: News) => void): void {
  news?.close();
  news = new EventSource(address('/news'));
  news.onmessage = ({ data }) => onNews(decode<News>(String(data)));
  news.onerror = () => onNews({ kind: 'scene', scene: { ...session.scene, online: false } });
}
