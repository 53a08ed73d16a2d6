// The second half of a double tap lands on whatever the first has put there. Discord lets it through; the page does not.

/** Longer than a double tap, shorter than it takes to read what changed and press again. */
const SETTLE_MS = 400;

const holds = new WeakMap<Element, number>();

function count(zone: Element, change: 1 | -1): void {
  const left = (holds.get(zone) ?? 0) + change;
  holds.set(zone, left);
  zone.ariaBusy = left > 0 ? 'true' : null;
}

/** Ignores presses in a zone until some work is over, if there is any, and for a moment after. */
export function hold(zone: Element, work: Promise<unknown> = Promise.resolve()): void {
  const release = (): void => void setTimeout(() => count(zone, -1), SETTLE_MS);
  count(zone, 1);
  work.then(release, release);
}

function isHeld(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest('[aria-busy="true"]') !== null;
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

export function startPressGuard(): void {
  // `mousedown` is what opens a menu and moves the focus.
  for (const type of ['mousedown', 'click'])
    addEventListener(type, (event) => isHeld(event.target) && drop(event), { capture: true });
  addEventListener(
    'keydown',
    (event) => {
      const { key, repeat, target } = event;
      const isLongPress = key === 'Enter' && repeat && target instanceof HTMLButtonElement;
      // An arrow or a letter changes a closed menu, with no click.
      const changesMenu = key !== 'Tab' && target instanceof HTMLSelectElement && isHeld(target);
      if (isLongPress || changesMenu) drop(event);
    },
    { capture: true },
  );
}
