// A late entry. Somebody who was counted in the plan takes an unnamed entry, and is not a new one.

import { all, input, onClick, one, reveal } from "../../dom.js";
import { fillForm } from "../../game/admin/forms.js";
import { closeAllDialogs, openDialog } from "../../game/dialogs.js";
import { number } from "../../game/format.js";
import { current } from "../../game/store.js";
import { stillIn } from "../players.js";
import { drawTicks } from "./charges.js";

const form = /** @type {HTMLFormElement} */ (one("#entry form"));
const fold = /** @type {HTMLDetailsElement} */ (one("#entry details"));
const counted = input("#entry-counted");

function chooseCommand() {
  form.dataset.command = counted.checked ? "rename" : "enter";
  fold.hidden = one("#entry-offers").hidden = counted.checked;
  for (const field of /** @type {HTMLInputElement[]} */ (all("[data-only]", form))) {
    field.disabled = field.dataset.only !== form.dataset.command;
  }
}

function fillIn() {
  const { game } = current();
  const unnamed = !game.door && stillIn(game).find((player) => !player.name);
  fillForm(form, {});
  drawTicks();
  fold.open = false;
  reveal({ "entry-counted": unnamed });
  input("#entry-player").value = unnamed ? String(unnamed.id) : "";
  input("#entry-chips").placeholder = number(game.terms.stack);
  chooseCommand();
}

export function setUpEntry() {
  counted.addEventListener("change", chooseCommand);
  one("#entry").addEventListener("opening", fillIn);
  onClick("[data-short-entry]", () => {
    closeAllDialogs();
    openDialog("entry");
    fold.open = true;
  });
}
