import type { Post } from '../site/protocol.ts';
import { byId } from './dom.ts';
import { replaceKeepingFocus } from './focus.ts';
import { drawPost } from './post.ts';
import { me } from './session.ts';

interface Entry {
  post: Post;
  view: HTMLElement;
}

const shown = new Map<string, Entry>();

function add(post: Post): void {
  const view = drawPost(post);
  shown.set(post.id, { post, view });
  byId('log').append(view);
}

async function redraw(entry: Entry, post: Post): Promise<void> {
  const view = drawPost(post);
  entry.post = post;
  // Waiting for its pictures keeps an edit from making the chat jump.
  await Promise.allSettled([...view.querySelectorAll('img')].map((picture) => picture.decode()));
  if (entry.post !== post) return;
  replaceKeepingFocus(entry.view, view);
  entry.view = view;
}

export function showPost(post: Post): void {
  const entry = shown.get(post.id);
  if (entry) return void redraw(entry, post);
  add(post);
  // The scroller is laid out in reverse, which keeps it at its end as messages grow: 0 is the bottom.
  if (post.private || post.direct || post.cause?.userId === me()?.id || post.authorId === me()?.id)
    byId('scroller').scrollTop = 0;
}

export function removePost(id: string): void {
  shown.get(id)?.view.remove();
  shown.delete(id);
}

/** Draws the whole chat anew: from these posts, or by default from those shown. */
export function showHistory(posts = [...shown.values()].map(({ post }) => post)): void {
  shown.clear();
  byId('log').replaceChildren();
  for (const post of posts) add(post);
}
