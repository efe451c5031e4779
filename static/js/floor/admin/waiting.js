// The queue for a seat: whose turn it is, and under a fold everybody who waits.

import { element, one, reveal, setChildren, show } from "../../dom.js";
import { watch } from "../../game/store.js";
import { fill, gettext } from "../../words.js";
import { nameOf, offeredASeat } from "../players.js";
import { bringIntoView } from "./news.js";

/**
 * @param {string} command
 * @param {string} label
 * @param {Waiting} person
 */
function button(command, label, person) {
  const made = element("button", "button", label);
  made.dataset.command = command;
  made.dataset.fields = JSON.stringify({ player: person.id });
  return made;
}

/** @param {Moment} moment */
function draw({ game }) {
  const [next] = offeredASeat(game);
  const offer = one("#seat-next");
  const isNews = next && !offer.childElementCount;
  const seat = next && fill(gettext("Seat %(name)s"), { name: nameOf(next) });
  setChildren(offer, next ? [button("seat_next", seat, next)] : []);
  const lines = game.waiting.map((person) =>
    element(
      "li",
      "",
      element("bdi", "", nameOf(person)),
      element(
        "span",
        "queue__buttons",
        next ? button("seat_next", gettext("Give the seat"), person) : "",
        button("leave_queue", gettext("Has left"), person),
      ),
    ),
  );
  setChildren(one("#queue"), lines);
  show({ "queue-length": String(lines.length) });
  reveal({
    "has-queue": lines.length,
    "seat-is-free": next,
    "room-is-full": game.seats_free !== null && game.seats_free <= lines.length,
    "room-has-seats": game.seats_free === null || game.seats_free > lines.length,
  });
  if (isNews) bringIntoView(offer);
}

export function setUpWaiting() {
  watch(({ game }) => JSON.stringify([game.waiting, game.seats_free]), draw);
}
