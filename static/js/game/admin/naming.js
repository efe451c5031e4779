// The game's name, which stands beside the log and so is no command.

import { input, one } from "../../dom.js";
import { closeDialog } from "../dialogs.js";
import { errorsIn, showFormErrors } from "../errors.js";
import { accept, current } from "../store.js";
import { fillForm } from "./forms.js";
import { requestAsAdmin } from "./signed_in.js";

export function setUpNaming() {
  const form = /** @type {HTMLFormElement} */ (one("#naming"));
  one("#settings").addEventListener("opening", () => fillForm(form, { name: current().game.name }));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { value, dataset } = input("#game-name");
    if (value === dataset.was) return closeDialog(form);
    const answer = await requestAsAdmin(form.action, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ name: value }),
    });
    if (answer.status !== 200) return showFormErrors(form, errorsIn(answer));
    accept(answer.json);
    closeDialog(form);
  });
}
