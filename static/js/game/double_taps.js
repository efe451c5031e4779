// One rule against a second tap: for a moment after a button is tapped, that spot takes no other,
// whatever has come to lie under it. The rest of the page works on. A button that counts, such as
// "+ 1 min", has `data-repeats` and takes every tap, unless it opens a dialog.
// The shield is a pseudo-element of the page and of each open dialog, so it is always on top.

const DOUBLE_TAP_MS = 500;

const root = document.documentElement;
let lastTapAt = -Infinity;
let timer = 0;

/** Cover the spot that was last tapped, for as long as a tap there would make it a double tap. */
export function shieldLastTap() {
  const left = lastTapAt + DOUBLE_TAP_MS - performance.now();
  if (left <= 0) return;
  root.classList.add("is-shielded");
  clearTimeout(timer);
  timer = setTimeout(() => root.classList.remove("is-shielded"), left);
}

/**
 * @param {MouseEvent} event
 * @param {{left: number, top: number}} origin of the event's document, in this window
 */
function noteTap({ target, detail, clientX, clientY }, origin) {
  // A click that comes from a key has no detail, and no spot.
  const control = detail > 0 && /** @type {Element} */ (target).closest("button, a, summary");
  if (!control) return;
  lastTapAt = performance.now();
  root.style.setProperty("--tap-x", `${origin.left + clientX}px`);
  root.style.setProperty("--tap-y", `${origin.top + clientY}px`);
  root.classList.remove("is-shielded");
  if (!control.hasAttribute("data-repeats")) shieldLastTap();
}

/**
 * For a button that lies where the one that led to this page lay.
 * @param {HTMLElement} button
 */
export function shieldOnArrival(button) {
  button.style.pointerEvents = "none";
  setTimeout(() => button.style.removeProperty("pointer-events"), DOUBLE_TAP_MS);
}

/** Taps in a frame never reach the page around it. @param {HTMLIFrameElement} frame */
export function guardFrame(frame) {
  frame.addEventListener("load", () => {
    const page = frame.contentDocument;
    if (page)
      page.addEventListener("click", (tap) => noteTap(tap, frame.getBoundingClientRect()), true);
  });
}

export function guardAgainstDoubleTaps() {
  document.addEventListener("click", (tap) => noteTap(tap, { left: 0, top: 0 }), true);
  // A tap on the shield must not take the focus from a field that has just got it.
  document.addEventListener("mousedown", (event) => {
    const isShield = /** @type {Element} */ (event.target).matches(
      ".is-shielded body, .is-shielded dialog",
    );
    if (isShield) event.preventDefault();
  });
  // Enter, held down, presses one button after another.
  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && !(event.target instanceof HTMLTextAreaElement))
      event.preventDefault();
  });
}
