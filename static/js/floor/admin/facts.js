// `data-facts="QUERY"` opens the sheet on which the host puts a fact right. The server draws it.

import { all, onClick, one, setChildren } from "../../dom.js";
import { parse } from "../../fragments.js";
import { showErrors } from "../../game/admin/notice.js";
import { requestAsAdmin } from "../../game/admin/signed_in.js";
import { closeDialog, openDialog } from "../../game/dialogs.js";
import { errorsIn } from "../../game/errors.js";
import { writeInstants } from "../../game/admin/log.js";
import { matching } from "../players.js";

/** @param {string} query */
export async function fetchFacts(query) {
  const answer = await requestAsAdmin(`${one("#fact").dataset.url}?${query}`);
  if (answer.status === 200) return writeInstants(parse(answer.text));
  showErrors(errorsIn(answer));
  return null;
}

/** @param {HTMLElement} line */
async function open(line) {
  const sheet = await fetchFacts(String(line.dataset.facts));
  if (!sheet) return;
  const dialog = one("#fact");
  // The notice may be in here, as it follows the top dialog.
  setChildren(dialog, [sheet, ...all("#failure", dialog)]);
  openDialog("fact");
  one("[data-close]", dialog).focus();
}

export function setUpFacts() {
  const dialog = one("#fact");
  onClick("[data-facts]", open);
  dialog.addEventListener("sent", () => closeDialog(dialog));
  dialog.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || target.type !== "search") return;
    const matches = matching(target.value);
    for (const found of all("[data-finds]", dialog))
      found.hidden = !matches(String(found.dataset.finds));
  });
}
