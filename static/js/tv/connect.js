// The host's dialog that connects a TV, moves one to this game, or disconnects it.

import { all, onClick, one, reveal, setChildren } from "../dom.js";
import { parse } from "../fragments.js";
import { requestAsAdmin } from "../game/admin/signed_in.js";
import { errorsIn, showFormErrors } from "../game/errors.js";
import { current } from "../game/store.js";

const form = /** @type {HTMLFormElement} */ (one("#tv-code-form"));
const list = one("#tv-list");
let isSending = false;

async function drawList() {
  const { status, text } = await requestAsAdmin(`/g/${current().game.code}/admin/tvs`);
  if (status !== 200) return;
  setChildren(list, Array.from(parse(text).children));
  const elsewhere = all('#tv-list [data-tv-method="POST"]').length;
  reveal({ "tv-elsewhere": elsewhere > 0 && elsewhere === list.children.length });
}

/**
 * @param {string} path
 * @param {RequestInit} options
 */
async function send(path, options) {
  // A code works once, so a second press would be told that it is wrong.
  if (isSending) return;
  isSending = true;
  const answer = await requestAsAdmin(`/api/games/${current().game.code}/tvs${path}`, options);
  const isDone = answer.status === 201 || answer.status === 204;
  showFormErrors(form, isDone ? {} : errorsIn(answer));
  if (answer.status === 201) form.reset();
  await drawList();
  if (isDone) list.focus();
  isSending = false;
}

// A trial or a false start keeps the TV while its clock runs, and looks just like this game there.
if (all("#checklist").length) document.addEventListener("DOMContentLoaded", drawList);
one("#connect-tv").addEventListener("opening", drawList);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  send("", { method: "POST", body: JSON.stringify({ code: new FormData(form).get("code") }) });
});
onClick("[data-tv-method]", ({ dataset }) => send(`/${dataset.tv}`, { method: dataset.tvMethod }));
