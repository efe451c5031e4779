// The admin's dialog for a message and for calling the clock.

import { all, input, onClick } from "../dom.js";
import { requestAsAdmin } from "../game/admin/signed_in.js";
import { closeDialog } from "../game/dialogs.js";
import { errorsIn, showFormErrors } from "../game/errors.js";
import { accept, current } from "../game/store.js";

/** @param {HTMLButtonElement} button */
async function send(button) {
  const body = new FormData(button.form || undefined);
  if (button.name) body.set(button.name, button.value);
  const answer = await requestAsAdmin(`/api/games/${current().game.code}/screen`, {
    method: "POST",
    body,
  });
  const isDone = answer.status === 200;
  showFormErrors(
    /** @type {HTMLFormElement} */ (button.closest("form")),
    isDone ? {} : errorsIn(answer),
  );
  if (!isDone) return;
  if (body.has("message")) input("#tv-message").value = "";
  closeDialog(button);
  accept(answer.json);
}

export function setUpTvDialog() {
  for (const form of all("[data-for-tv]"))
    form.addEventListener("submit", (event) => event.preventDefault());
  // Enter in a field clicks its form's first button too.
  onClick("[data-for-tv] button", (button) => send(/** @type {HTMLButtonElement} */ (button)));
}
