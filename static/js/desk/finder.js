// The box, and the list of whom it has found. Enter chooses, and a digit presses that button.

import { all, element, input, onClick, one, setChildren } from "../dom.js";
import { whenPlayersChange } from "../floor/admin/staff_details.js";
import { topDialog } from "../game/dialogs.js";
import { current } from "../game/store.js";
import { fill, gettext } from "../words.js";
import { isClubGame, personWith, search } from "./people.js";
import { focusCard, pressByKey, setUpCard, showCard, standingOf } from "./person.js";

/** @typedef {import("./people.js").Person} Person */

const [box, list] = [input("#finder"), one("#found")];
/** @type {Person[]} */
let found = [];
/** @type {Person | undefined} */
let chosen;

/** @type {(person: Person, index: number) => HTMLElement} */
function option(person, index) {
  const { name, isNew } = person;
  const newcomer = isClubGame ? gettext("new member, or guest") : "";
  const line = element(
    "li",
    "",
    element("bdi", "", isNew ? fill(gettext("Add “%(name)s”"), { name }) : name),
    element("small", "", isNew ? newcomer : person.note || standingOf(person)),
  );
  line.id = `found-${index}`;
  line.setAttribute("role", "option");
  line.setAttribute("aria-selected", String(person === chosen));
  return line;
}

/** @param {Person | undefined} person */
function choose(person, isNews = false) {
  chosen = person;
  const [lines, old] = [found.map(option), Array.from(list.children)];
  // A line that stays takes the tap that is under way.
  if (old.length !== lines.length) setChildren(list, lines);
  else lines.forEach((line, index) => line.isEqualNode(old[index]) || old[index].replaceWith(line));
  list.hidden = !found.length;
  box.setAttribute("aria-expanded", String(!list.hidden));
  const [active] = all('[aria-selected="true"]', list);
  box.setAttribute("aria-activedescendant", active ? active.id : "");
  showCard(person, isNews);
}

function find() {
  found = search(current().game, box.value);
  choose(found[0]);
}

/** Whoever was chosen stays so. If another desk has just let them in, nobody takes their place. */
function follow() {
  const { game } = current();
  const was = chosen;
  if (!was) return;
  found = search(game, box.value);
  const same =
    found.find(({ key }) => key === was.key) || found.find(({ name }) => name === was.name);
  choose(same || (was.id ? personWith(game, was.id) : undefined), true);
}

/** Ready for the next person. @returns {() => void} puts back what was typed, if there is room */
function clear() {
  const typed = box.value;
  box.value = "";
  find();
  box.focus();
  return () => {
    if (box.value) return;
    box.value = typed;
    find();
  };
}

/** @param {KeyboardEvent} event */
function keyInBox(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing || !found.length || !(step || event.key === "Enter")) return;
  event.preventDefault();
  if (!step) return focusCard();
  const here = chosen ? found.indexOf(chosen) : -1;
  choose(found[(here + step + found.length) % found.length]);
}

/** Wherever the focus is, letters start a new name, and are no shortcuts. @param {KeyboardEvent} event */
function keyAnywhere(event) {
  const { key = "", ctrlKey, metaKey, altKey } = event;
  if (topDialog() || ctrlKey || metaKey || altKey) return;
  if (key === "Escape") return void clear();
  if (event.target === box || key.length > 1 || key === " ") return;
  event.stopPropagation();
  if (/\d/.test(key)) {
    event.preventDefault();
    if (!event.repeat) pressByKey(key);
  } else {
    box.focus();
    box.select();
  }
}

export function setUpFinder() {
  setUpCard(clear);
  box.addEventListener("input", find);
  box.addEventListener("keydown", keyInBox);
  document.addEventListener("keydown", keyAnywhere, true);
  onClick("#found li", (line) => {
    choose(found[Array.from(list.children).indexOf(line)]);
    focusCard();
  });
  onClick("[data-find]", ({ dataset }) => {
    [box.value, found] = ["", []];
    choose(personWith(current().game, Number(dataset.find)));
    focusCard();
  });
  whenPlayersChange(follow);
  clear();
}
