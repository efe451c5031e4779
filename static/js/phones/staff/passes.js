// The Phones tab of Settings: making a helper's link, and who holds a pass.

import { copyText } from "../../clipboard.js";
import { element, input, onClick, one, reveal, setChildren, show } from "../../dom.js";
import { parse } from "../../fragments.js";
import { byName } from "../../floor/players.js";
import { followAnswers } from "../../game/admin/fragments.js";
import { showErrors } from "../../game/admin/notice.js";
import { ask } from "../../game/admin/questions.js";
import { openDialog } from "../../game/dialogs.js";
import { errorsIn, showFormErrors } from "../../game/errors.js";
import { chosenAddress } from "../../game/share.js";
import { fill, gettext } from "../../words.js";
import { addressOf, asStaff, isDone } from "../api.js";
import { onSubmit } from "../taps.js";

/** @typedef {{id: number, role: "helper" | "player", label: string, cash: boolean, player: number | null}} Pass */

let drawn = "";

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

/**
 * @param {Pass} pass
 * @param {string} agreement
 * @param {HTMLElement} heir of the focus
 */
async function revoke({ id, role, label }, agreement, heir) {
  const text =
    role === "helper"
      ? gettext("%(name)s can no longer help, and their link stops working.")
      : gettext("%(name)s can then check in again, on any phone. They stay in the game.");
  if (!(await ask({ text: fill(text, { name: label }), agreement }))) return;
  const answer = await asStaff("DELETE", `passes/${id}`);
  if (!isDone(answer)) showErrors(errorsIn(answer));
  heir.focus();
}

/**
 * @param {Pass} pass
 * @param {HTMLElement} heir of the focus, once the line has gone
 */
export function passLine(pass, heir) {
  const action = pass.role === "helper" ? gettext("Revoke") : gettext("Free the name");
  const button = element("button", "button", action);
  button.setAttribute(
    "aria-label",
    fill(gettext("%(action)s: %(name)s"), { action, name: pass.label }),
  );
  button.onclick = () => revoke(pass, action, heir);
  const note = element("small", "quiet", pass.cash ? gettext("Takes cash") : "");
  return element("li", "", element("p", "", element("bdi", "", pass.label), " ", note), button);
}

/** @param {import("../api.js").Answer} answer */
function draw({ json, text }) {
  if (text === drawn) return;
  drawn = text;
  const passes = byName(
    /** @type {Pass[]} */ (json.passes).map((pass) => ({ ...pass, name: pass.label })),
  );
  const [helpers, players] = ["helper", "player"].map((role) =>
    passes.filter((pass) => pass.role === role),
  );
  const line = (/** @type {Pass} */ pass) => passLine(pass, one("#settings-phones-tab"));
  setChildren(one("#helpers"), helpers.map(line));
  setChildren(one("#checked-in"), players.map(line));
  reveal({ "has-checked-in": players.length });
  show({ "checked-in": String(players.length) });
}

export function setUpPasses() {
  const settings = one("#settings");
  const catchUp = followAnswers(addressOf("passes"), draw, () => settings.hasAttribute("open"));
  // It is open by the time that this asks.
  settings.addEventListener("opening", catchUp);
  onSubmit("#new-helper", addHelper);
  onClick("[data-copy-pass]", copyLink);
}
