// `data-open="ID"` opens that dialog, which first hears an "opening" event. `data-close` closes one,
// and so does a choice from its menu.

import { onClick, one } from "../dom.js";
import { shieldLastTap } from "./double_taps.js";

/** The dialogs that have been opened, latest first. @type {Element[]} */
let opened = [];

/** @param {string} id */
export function openDialog(id) {
  const dialog = /** @type {HTMLDialogElement} */ (one(`#${id}`));
  if (dialog.hasAttribute("open")) return dialog;
  opened = [dialog, ...opened.filter((other) => other !== dialog)];
  shieldLastTap();
  dialog.dispatchEvent(new Event("opening"));
  // Safari had no dialogs before 15.4.
  if (dialog.showModal) dialog.showModal();
  else dialog.setAttribute("open", "");
  return dialog;
}

/** @param {Element} inside the dialog, or anything in it */
export function closeDialog(inside) {
  const dialog = inside.closest("dialog");
  if (!dialog) return;
  if (dialog.close) dialog.close();
  else {
    dialog.removeAttribute("open");
    dialog.dispatchEvent(new Event("close"));
  }
}

/** Everything outside it is inert, and behind it. */
export const topDialog = () => opened.find((dialog) => dialog.hasAttribute("open"));

/** From the top down, so that each hands the focus back to what opened it. */
export function closeAllDialogs() {
  opened.filter((dialog) => dialog.hasAttribute("open")).forEach(closeDialog);
}

/**
 * Open a dialog that has a `data-agree` button.
 * @param {string} id
 * @returns {Promise<boolean>} whether that button closed it
 */
export function agreedTo(id) {
  if (one(`#${id}`).hasAttribute("open")) return Promise.resolve(false);
  const dialog = openDialog(id);
  return new Promise((resolve) => {
    dialog.onclose = () => dialog.hasAttribute("open") || resolve(false);
    one("[data-agree]", dialog).onclick = () => {
      resolve(true);
      closeDialog(dialog);
    };
  });
}

export function setUpDialogs() {
  // Closing comes first, so that the focus returns from what opens next to what is still there.
  onClick("[data-close], .menu > :not([data-mute])", (button) => {
    closeDialog(button);
    shieldLastTap();
  });
  onClick("[data-open]", (button) => openDialog(String(button.dataset.open)));
}
