// One tap counts once: what was tapped is covered for a moment, so that the second of a double tap hits nothing.

const GUARD = 450; // milliseconds; the taps of a double tap are up to 400 apart
const BOUNCE = 120; // for a control marked data-repeats, such as +, which people do tap quickly
const REACH = 30; // pixels between the taps of a double tap
const WATCH = 2000; // how long a slow answer may take to put another control under the finger
const CONTROLS = "button, a, summary, input[type=checkbox], label.rule, [data-taps]";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/** @type {MutationObserver | null} */
let watcher = null;
/** @type {(Box & {at: number, until: number}) | null} */
let last = null;

/**
 * @param {Box} box
 * @param {number} milliseconds
 */
export function shield({ left, top, right, bottom }, milliseconds = GUARD) {
  const cover = document.createElement("div");
  cover.className = "shield";
  cover.style.cssText = `left: ${left}px; top: ${top}px; width: ${right - left}px; height: ${bottom - top}px`;
  cover.onmousedown = (event) => event.preventDefault(); // the focus stays where it is
  document.body.append(cover);
  cover.animate(null, milliseconds).onfinish = () => cover.remove();
}

/**
 * @param {number} x
 * @param {number} y
 * @param {Element | null} [control] covered too, unless it is a whole picture
 */
function around(x, y, control) {
  const own = control?.matches("[data-taps]") ? null : control?.getBoundingClientRect();
  return {
    left: Math.min(x - REACH, own?.left ?? x),
    top: Math.min(y - REACH, own?.top ?? y),
    right: Math.max(x + REACH, own?.right ?? x),
    bottom: Math.max(y + REACH, own?.bottom ?? y),
  };
}

/** @param {Element | null | undefined} control */
function label(control) {
  return control?.matches("[data-taps]") ? "" : (control?.getAttribute("aria-label") ?? control?.textContent);
}

/**
 * Covers the place again if the answer to a tap puts a different control there.
 * @param {number} x
 * @param {number} y
 * @param {Element} tapped
 */
function watchUnder(x, y, tapped) {
  const [was, until] = [label(tapped), performance.now() + WATCH];
  watcher?.disconnect();
  watcher = new MutationObserver((_, observer) => {
    if (performance.now() > until) return observer.disconnect();
    const uppermost = document.elementsFromPoint(x, y).find((element) => !element.matches(".shield"));
    const control = uppermost?.closest(CONTROLS);
    if (!control || label(control) === was) return;
    observer.disconnect();
    shield(around(x, y));
  });
  watcher.observe(document.body, { childList: true, subtree: true });
}

/**
 * A busy tablet may get to the second tap only after the shield has gone, so the taps' own times count too.
 * @param {MouseEvent} event
 */
function isSecond({ timeStamp, clientX: x, clientY: y }) {
  return last && timeStamp < last.until && x >= last.left && x <= last.right && y >= last.top && y <= last.bottom;
}

/** @param {MouseEvent} event */
function tapped(event) {
  const { target, clientX: x, clientY: y } = event;
  if (!event.detail || !(target instanceof Element)) return; // a key or a script clicks with no detail
  if (event.timeStamp === last?.at) return; // a label passes the same tap on to its field
  if (isSecond(event)) {
    event.preventDefault();
    return event.stopImmediatePropagation();
  }
  const control = target.closest(CONTROLS);
  if (!control) return;
  const [box, repeats] = [around(x, y, control), control.matches("[data-repeats]")];
  last = { ...box, at: event.timeStamp, until: event.timeStamp + (repeats ? BOUNCE : GUARD) };
  shield(box, repeats ? BOUNCE : GUARD);
  if (repeats) return;
  watchUnder(x, y, control);
  try {
    sessionStorage.setItem("tap", JSON.stringify([x, y, Date.now()]));
  } catch {
    // A browser that blocks storage guards each page by itself.
  }
}

/** The tap may have been on the page before this one. */
function carryOver() {
  try {
    const [x, y, when] = JSON.parse(sessionStorage.getItem("tap") ?? "[0, 0, 0]");
    const left = when + GUARD - Date.now();
    if (left > 0 && left <= GUARD) shield(around(x, y), left);
  } catch {
    // As above.
  }
}

document.addEventListener("click", tapped, { capture: true });
carryOver();
