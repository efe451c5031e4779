// An open dialog hides the request's card. A line above the dialog names the request, and a tap on
// it brings the card up in a dialog of its own, so that nothing typed or chosen below is lost.

import { one } from "../../dom.js";
import { closeDialog, topDialog } from "../../game/dialogs.js";
import { guardNewcomer } from "../taps.js";

const [card, dialog, line] = [one("#request"), one("#requests"), one("#request-line")];
const home = one(".at-hand");

/** Call it when a card has come or gone. */
export function followCard() {
  if (card.hidden) closeDialog(dialog);
  const top = topDialog();
  // A question that the card itself has raised needs no reminder of it.
  const isHidden = !top || card.hidden || card.matches("[aria-busy], dialog *");
  if (line.hidden && !isHidden) guardNewcomer(line);
  line.hidden = isHidden;
  if (top && !isHidden && line.parentElement !== top) top.append(line);
}

export function setUpCardOverDialogs() {
  dialog.addEventListener("opening", () => {
    dialog.append(card);
    guardNewcomer(card);
  });
  dialog.addEventListener("close", () => dialog.hasAttribute("open") || home.prepend(card));
  // Neither event bubbles, and only after each is the page as it will be.
  for (const type of ["opening", "close"])
    document.addEventListener(type, () => setTimeout(followCard), true);
}
