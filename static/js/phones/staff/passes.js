// The Phones tab of Settings: making a helper's link, and who holds a pass.

import { all, copyText, input, onClick, one, reveal, setChildren, show } from "../../dom.js";
import { collator } from "../../floor/players.js";
import { parse, swapContents } from "../../fragments.js";
import { keepCurrent } from "../../game/admin/keep_current.js";
import { showErrors } from "../../game/admin/notice.js";
import { ask } from "../../game/admin/questions.js";
import { openDialog } from "../../game/dialogs.js";
import { errorsIn, showFormErrors } from "../../game/errors.js";
import { chosenAddress } from "../../game/share.js";
import { fill, gettext } from "../../words.js";
import { asStaff, isDone } from "../api.js";
import { onSubmit } from "../taps.js";

/** @param {HTMLFormElement} form */
async function addHelper(form) {
  const label = input("#helper-label").value;
  const answer = await asStaff("POST", "passes", {
    label,
    cash: input("#helper-cash").checked,
    address: chosenAddress(),
  });
  showFormErrors(form, isDone(answer) ? {} : errorsIn(answer));
  if (!isDone(answer)) return;
  form.reset();
  show({
    "pass-title": fill(gettext("Link for %(name)s"), { name: label.trim() }),
    "pass-link": answer.json.url,
    "pass-copied": "",
  });
  setChildren(one("#pass .share__qr"), [parse(answer.json.qr)]);
  openDialog("pass");
}

/** @param {HTMLElement} button */
async function copyLink({ dataset: { copied = "", failed = "" } }) {
  show({
    "pass-copied": (await copyText(String(one('[data-show="pass-link"]').textContent)))
      ? copied
      : failed,
  });
}

/** @param {HTMLElement} button in Settings, or on the card of an offer */
async function revoke(button) {
  const { revoke: id, question = "" } = button.dataset;
  const heirOfFocus = button.closest("#offer") ? "[data-withdraw-offer]" : "#settings-phones-tab";
  if (!(await ask({ text: question, agreement: String(button.textContent) }))) return;
  const answer = await asStaff("DELETE", `passes/${id}`);
  if (!isDone(answer)) showErrors(errorsIn(answer));
  one(heirOfFocus).focus();
}

/** @param {DocumentFragment} fragment */
function draw(fragment) {
  // Only the browser knows each language's alphabetical order.
  const nameIn = (/** @type {HTMLElement} */ line) => String(one("bdi", line).textContent);
  for (const list of all("ul", fragment))
    list.append(...all("li", list).sort((a, b) => collator.compare(nameIn(a), nameIn(b))));
  swapContents(fragment, "[id]");
  reveal({ "has-checked-in": one("#checked-in li") });
}

export function setUpPasses() {
  const settings = one("#settings");
  const url = String(one("#helpers").dataset.url);
  const catchUp = keepCurrent(url, draw, () => settings.hasAttribute("open"));
  // It is open by the time that this asks.
  settings.addEventListener("opening", catchUp);
  onSubmit("#new-helper", addHelper);
  onClick("[data-copy-pass]", copyLink);
  onClick("[data-revoke]", revoke);
}
