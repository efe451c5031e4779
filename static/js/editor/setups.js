// The list of set-ups, in the planner and the editor.

import { byId, input, one, setChildren } from "../dom.js";
import { offerFile } from "./downloads.js";
import { offerRowsPutAside } from "./own_rows.js";
import { asFile, byName, fromFile, storedSetups, updateShelf } from "./shelf.js";

/** @typedef {import("./shelf.js").Setup} Setup */

// These belong to one evening.
const NEVER_KEPT = ["date", "tz", "name", "names", "phones", "look", "again", "setup", "filled"];
const MOST_BYTES = 5 * 1024 * 1024;

// They keep their place in the list, to be brought back, until the page is left.
/** @type {Set<Setup>} */
const deleted = new Set();

/** @param {string} outcome */
function report(outcome) {
  byId("setup-status").textContent = byId("setup-status").dataset[outcome] || "";
  draw();
}

function draw() {
  const setups = storedSetups();
  setChildren(byId("setups-list"), [...setups, ...deleted].sort(byName).map(item));
  byId("setups-count").textContent = String(setups.length || byId("setups-count").dataset.none);
  byId("setups-download").hidden = !setups.length;
}

/** @param {Setup} setup @param {number} index */
function item(setup, index) {
  const template = byId(deleted.has(setup) ? "setup-deleted" : "setup-item");
  const copy = document.importNode(/** @type {HTMLTemplateElement} */ (template).content, true);
  const name = one("a, s", copy);
  const button = one("button", copy);
  name.id = `setup-${index}`;
  name.textContent = setup.name;
  if (name instanceof HTMLAnchorElement) {
    name.href = `${byId("setups").dataset.planner}?${setup.query}`;
  }
  button.setAttribute("aria-describedby", name.id);
  button.addEventListener("click", async () => {
    button.toggleAttribute("disabled", true);
    report(await (deleted.has(setup) ? restore(setup) : remove(setup)));
    (one(`#setup-${index} + button`) || byId("setup-save")).focus();
  });
  return copy;
}

/** @param {Setup} setup */
async function remove(setup) {
  if (!(await updateShelf({ delete: setup.name }))) return "unstored";
  deleted.add(setup);
  return "deleted";
}

/** @param {Setup} setup */
async function restore(setup) {
  if (!(await updateShelf({ add: [setup] }))) return "unstored";
  deleted.delete(setup);
  return "restored";
}

/** @param {URLSearchParams | null} query */
async function save(query) {
  const name = input("#setup-name").value.trim();
  if (!name || !query) return name ? "unsound" : "unnamed";
  NEVER_KEPT.forEach((key) => query.delete(key));
  const setup = { name, query: String(query) };
  await updateShelf();
  const old = storedSetups().find((other) => other.name === name);
  if (!(await updateShelf({ put: setup }))) return "unstored";
  if (!old || old.query === setup.query) return "saved";
  deleted.add(old);
  return "replaced";
}

async function upload() {
  const [file] = input("#setups-file").files || [];
  if (!file) return;
  const setups = file.size <= MOST_BYTES && fromFile(await file.text());
  input("#setups-file").value = "";
  if (!setups) report("unreadable");
  else report((await updateShelf({ add: setups })) ? "uploaded" : "unstored");
}

/** @param {() => Promise<URLSearchParams | null> | URLSearchParams | null} plan null if it is wrong */
export function setUpSetups(plan) {
  byId("setup-save").addEventListener("click", async () => report(await save(await plan())));
  byId("setup-name").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    byId("setup-save").click();
  });
  byId("setups-download").addEventListener("click", () => {
    offerFile(new Blob([asFile()], { type: "application/json" }), "blindup-setups.json");
  });
  byId("setups-upload").addEventListener("click", () => byId("setups-file").click());
  byId("setups-file").addEventListener("change", upload);
  // These are no fields of the form around them.
  for (const kind of ["input", "change"]) {
    byId("setups").addEventListener(kind, (event) => event.stopPropagation());
  }
  addEventListener("storage", draw);
  draw();
  updateShelf().then(draw);
  byId("setups").hidden = false;
  if (document.getElementById("rows-aside")) offerRowsPutAside();
}
