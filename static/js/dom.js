// Small helpers for the page. Text always goes in as text, never as markup.

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ (Array.from(within.querySelectorAll(selector)));

/**
 * An element that the page is known to have.
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export const one = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} selector */
export const input = (selector) => /** @type {HTMLInputElement} */ (one(selector));

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {(Node | string)[]} children
 */
export function setChildren(parent, children) {
  parent.textContent = "";
  parent.append(...children);
}

/**
 * Write each text into the elements with `data-show="its key"`.
 * @param {Record<string, string>} texts
 */
export function show(texts) {
  for (const [key, text] of Object.entries(texts)) {
    for (const target of all(`[data-show="${key}"]`)) {
      const before = String(target.textContent);
      if (before === text) continue;
      target.textContent = text;
      if (before.length !== text.length && target.hasAttribute("data-fit")) fit(target);
    }
  }
}

/**
 * Reveal or hide the elements with `data-when="its key"`.
 * @param {Record<string, unknown>} conditions
 */
export function reveal(conditions) {
  for (const [key, holds] of Object.entries(conditions)) {
    for (const target of all(`[data-when="${key}"]`)) target.hidden = !holds;
  }
}

/** Shrink each line marked `data-fit` until it fits its box. */
export function fitAll() {
  all("[data-fit]").forEach(fit);
}

/** @param {HTMLElement} line */
function fit(line) {
  line.style.fontSize = "";
  // Some fonts round each letter to whole pixels, so one step may fall short.
  for (let step = 0; step < 3 && line.scrollWidth > line.clientWidth; step++) {
    const size = parseFloat(getComputedStyle(line).fontSize);
    line.style.fontSize = `${(0.97 * size * line.clientWidth) / line.scrollWidth}px`;
  }
}

/**
 * Handle clicks on what matches, now or later.
 * @param {string} selector
 * @param {(target: HTMLElement) => void} handler
 */
export function onClick(selector, handler) {
  document.addEventListener("click", (event) => {
    const target = event.target instanceof Element && event.target.closest(selector);
    if (target instanceof HTMLElement) handler(target);
  });
}

/**
 * Copy text, also over plain http, where the asynchronous clipboard is missing.
 * @param {string} text
 * @returns {Promise<boolean>} whether it was copied
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch (_) {
    return copyBySelecting(text);
  }
}

/** @param {string} text */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const holder = document.createElement("textarea");
  holder.className = "visually-hidden";
  holder.value = text;
  // Everything outside an open dialog is inert, and cannot be selected.
  (document.querySelector("dialog[open]") || document.body).append(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}
