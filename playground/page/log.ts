import type { Post } from '../site/protocol.ts';
import { byId, div } from './dom.ts';
import { replaceKeepingFocus } from './focus.ts';
import { drawPost } from './post.ts';
import { hold } from './press-guard.ts';
import { me } from './session.ts';

interface Entry {
  post: Post;
  view: HTMLElement;
  /** Holds each drawing of the message in turn, and so stays busy across a redraw. */
  slot: HTMLElement;
  /** From its top to the end of the chat, when last measured. */
  distance?: number;
}

const shown = new Map<string, Entry>();

/** The chat is anchored at its end, so a message that comes, goes or grows moves all those above it. */
function holdMoved(): void {
  const end = byId('log').getBoundingClientRect().bottom;
  for (const entry of shown.values()) {
    const distance = Math.round(end - entry.slot.getBoundingClientRect().top);
    if (distance !== entry.distance) hold(entry.slot);
    entry.distance = distance;
  }
}

function add(post: Post): void {
  const view = drawPost(post);
  const slot = div('slot', view);
  shown.set(post.id, { post, view, slot });
  byId('log').append(slot);
}

async function redraw(entry: Entry, post: Post): Promise<void> {
  const view = drawPost(post);
  entry.post = post;
  // Waiting for its pictures keeps an edit from making the chat jump.
  await Promise.allSettled([...view.querySelectorAll('img')].map((picture) => picture.decode()));
  if (entry.post !== post) return;
  replaceKeepingFocus(entry.view, view);
  entry.view = view;
  holdMoved();
}

export function showPost(post: Post): void {
  const entry = shown.get(post.id);
  if (entry) return hold(entry.slot, redraw(entry, post));
  add(post);
  // The scroller is laid out in reverse, which keeps it at its end as messages grow: 0 is the bottom.
  if (post.private || post.direct || post.cause?.userId === me()?.id || post.authorId === me()?.id)
    byId('scroller').scrollTop = 0;
  holdMoved();
}

export function removePost(id: string): void {
  shown.get(id)?.slot.remove();
  shown.delete(id);
  holdMoved();
}

/** Draws the whole chat anew: from these posts, or by default from those shown. */
export function showHistory(posts = [...shown.values()].map(({ post }) => post)): void {
  shown.clear();
  byId('log').replaceChildren();
  for (const post of posts) add(post);
  holdMoved();
}

export function startLog(): void {
  // A picture that arrives moves the messages too, and so does a notice or a phone's keyboard.
  byId('log').addEventListener('load', holdMoved, { capture: true });
  new ResizeObserver(() => hold(byId('log'))).observe(byId('scroller'));
}
