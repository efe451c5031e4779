// The deal calculator inside a game screen's dialog. Only that screen can act on the game.

import { all, byId, onClick } from "../dom.js";

/** @param {object} message */
const tellScreen = (message) => parent.postMessage(message, location.origin);

/** @param {string} name */
const fields = (name) => /** @type {HTMLInputElement[]} */ (all(`input[name="${name}"]`));

const words = (text = "") => text.trim().split(" ");

onClick("button[data-amounts]", ({ dataset, id }) => {
  const ids = fields("player").map(({ value }) => value);
  tellScreen({
    type: "deal",
    amounts: words(dataset.amounts),
    players: ids.filter(Boolean).map(Number),
    stacks: fields("stack")
      .map(({ value }) => value)
      .filter((typed) => typed.trim()),
    left_to_play_for: dataset.left,
    method: dataset.method,
    // Amounts that were haggled over speak for themselves.
    even: "even" in dataset || (id === "record_agreed_button" ? undefined : false),
  });
});

onClick("[data-start-from]", (button) => {
  const amounts = words(byId(`record_${button.dataset.startFrom}_button`).dataset.typed);
  fields("agreed").forEach((field, index) => (field.value = amounts[index]));
  button.dispatchEvent(new Event("input", { bubbles: true }));
});

// Keys pressed in a frame never reach the dialog around it.
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") tellScreen({ type: "close" });
});
