import type { Post } from '../site/wire.ts';
import { byId } from './dom.ts';
import { drawPost } from './post.ts';
import { me } from './session.ts';

const CONTROLS = '.body button, .body select';
const shown = new Map<string, { post: Post; view: HTMLElement }>();

/** Swaps a message for its edit. Focus stays on the control of the same name, or else of the same rank. */
function swap(old: HTMLElement, view: HTMLElement): void {
  const before = [...old.querySelectorAll(CONTROLS)];
  const rank = before.findIndex((control) => control === document.activeElement);
  old.replaceWith(view);
  if (rank < 0) return;
  const after = [...view.querySelectorAll<HTMLElement>(CONTROLS)];
  const sameName = (control: Element | undefined): boolean => control?.textContent === before[rank]?.textContent;
  (sameName(after[rank]) ? after[rank] : (after.find(sameName) ?? after[rank] ?? after[0]))?.focus({
    preventScroll: true,
  });
}

function scrollToEnd(): void {
  // The scroller is laid out in reverse, which keeps it at its end as messages grow: 0 is the bottom.
  byId('scroller').scrollTop = 0;
}

export async function showPost(post: Post): Promise<void> {
  const view = drawPost(post);
  const entry = shown.get(post.id);
  if (!entry) {
    shown.set(post.id, { post, view });
    byId('log').append(view);
    if (post.private || post.cause?.userId === me()?.id || post.authorId === me()?.id) scrollToEnd();
    return;
  }
  entry.post = post;
  // Waiting for its pictures keeps an edit from making the chat jump.
  await Promise.allSettled([...view.querySelectorAll('img')].map((picture) => picture.decode()));
  if (entry.post !== post) return;
  swap(entry.view, view);
  entry.view = view;
}

export function removePost(id: string): void {
  shown.get(id)?.view.remove();
  shown.delete(id);
}

/** Draws the whole chat anew: from these posts, or by default from those shown. */
export function showHistory(posts = [...shown.values()].map(({ post }) => post)): void {
  shown.clear();
  for (const post of posts) shown.set(post.id, { post, view: drawPost(post) });
  byId('log').replaceChildren(...[...shown.values()].map(({ view }) => view));
}
