// What this desk did last, large enough to read out, and the Undo for just that.

import { onClick, one, show } from "../dom.js";
import { everyoneOf, nameOf, turnOf, whereIs } from "../floor/players.js";
import { send } from "../game/admin/commands.js";
import { showErrors } from "../game/admin/notice.js";
import { may } from "../game/admin/rights.js";
import { newId } from "../game/http.js";
import { current, subscribe } from "../game/store.js";
import { present } from "../game/wording.js";
import { gettext } from "../words.js";
import { keyOf } from "./people.js";

const SEATING = ["enter", "reenter", "seat_next"];

/** @type {{id: string, command: Command, name: string, label: string, who?: number} | null} */
let latest = null;

/** The id of whoever has last come under that name. @type {(game: Snapshot, name: string) => number} */
function newest(game, name) {
  const key = keyOf(name);
  const called = everyoneOf(game).filter((each) => keyOf(each.name) === key);
  return Math.max(0, ...called.map(({ id }) => id));
}

/** @param {number} id */
export const seatCardOf = (id) => `/g/${current().game.code}/admin/desk/card/${id}`;

function draw() {
  one("#just-now").hidden = !latest;
  if (!latest) return;
  const { game } = current();
  const { command, name, label } = latest;
  const who = (latest.who = latest.who || newest(game, name));
  const [player, turn] = [everyoneOf(game).find(({ id }) => id === who), turnOf({ id: who })];
  const arrival = turn ? gettext("Waiting") : gettext("Just in");
  const texts = {
    "just-what": SEATING.includes(command.type) ? arrival : label,
    "just-who": player ? nameOf(player) : name,
    "just-where": player ? whereIs(player) : "",
    // The other desk may have given the last seat just before.
    "just-note":
      turn && command.method
        ? gettext("Their payment is kept, and recorded when they sit down.")
        : "",
  };
  show({ ...texts, "just-said": present(Object.values(texts)).join(". ") });
  const card = /** @type {HTMLAnchorElement} */ (one("#seat-card"));
  card.hidden = !player || Boolean(turn || player.place);
  card.href = seatCardOf(who);
}

/**
 * @param {Command} command
 * @param {import("./people.js").Person} person
 * @param {string} label
 * @returns {Promise<boolean>} whether it was done, or waits to be
 */
export async function record(command, { id: who, name }, label) {
  const id = newId();
  // Nobody must read the last person's seat out to this one.
  latest = null;
  draw();
  const isDone = await send(command, { id, label });
  latest = isDone ? { id, command, name, label, who } : null;
  draw();
  return isDone;
}

/** Once another desk has recorded something, an arrival is taken out instead. */
async function undo() {
  if (!latest) return;
  const { id, command, who } = latest;
  const label = gettext("Undo");
  const waits = turnOf({ id: Number(who) });
  const isNewcomer = command.type === "enter" && may("remove");
  const instead =
    SEATING.includes(command.type) && (waits ? "leave_queue" : isNewcomer && "remove");
  let isOvertaken = false;
  /** @type {(errors: Errors, code?: string) => void} */
  const onErrors = (errors, code) => {
    isOvertaken = Boolean(instead) && code === "not_the_latest";
    if (!isOvertaken) showErrors(errors);
  };
  const isUndone =
    (await send({ type: "undo", command_id: id }, { label, onErrors })) ||
    (isOvertaken && (await send({ type: String(instead), player: who }, { label })));
  if (isUndone && latest && latest.id === id) latest = null;
  draw();
  one("#finder").focus();
}

export function setUpJustNow() {
  onClick("#undo-own", undo);
  subscribe(draw);
}
