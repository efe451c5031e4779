// What this desk did last, large enough to read out, and the Undo for just that.

import { onClick, one, show } from "../dom.js";
import { everyoneOf, nameOf, turnOf, whereIs } from "../floor/players.js";
import { queuedAs, send } from "../game/admin/commands.js";
import { showErrors } from "../game/admin/notice.js";
import { may } from "../game/admin/rights.js";
import { newId } from "../game/http.js";
import { current, subscribe } from "../game/store.js";
import { present } from "../game/wording.js";
import { gettext } from "../words.js";
import { keyOf } from "./people.js";

const SEATING = ["enter", "reenter", "seat_next"];

/**
 * @typedef {object} Latest
 * @property {string} id
 * @property {Command} command
 * @property {string} name
 * @property {string} label
 * @property {boolean} isSent
 * @property {boolean} waits whether they have been in the queue ever since
 * @property {number} [who]
 */

/** @type {Latest | null} */
let latest = null;

/** The id of whoever has last come under that name. @type {(game: Snapshot, name: string) => number} */
function newest(game, name) {
  const key = keyOf(name);
  const called = everyoneOf(game).filter((each) => keyOf(each.name) === key);
  return Math.max(0, ...called.map(({ id }) => id));
}

/** @param {number} id */
export const seatCardOf = (id) => `/g/${current().game.code}/admin/desk/card/${id}`;

/** Until it is sent, a player of that name is somebody else, or sits where they sat before. */
function follow() {
  if (!latest || !latest.isSent) return undefined;
  const { game } = current();
  const who = (latest.who = latest.who || newest(game, latest.name));
  const player = everyoneOf(game).find(({ id }) => id === who);
  latest.waits = latest.waits && Boolean(turnOf({ id: who }));
  // They were taken out another way, and the next to come may get their id.
  if (who && !player && latest.command.type !== "leave_queue") latest = null;
  return latest && latest.command.type !== "leave_queue" ? player : undefined;
}

function draw() {
  const player = follow();
  one("#just-now").hidden = !latest;
  if (!latest) return;
  const { command, name, label, isSent } = latest;
  const turn = player && turnOf(player);
  const arrival = turn ? gettext("Waiting") : gettext("Just in");
  const done = SEATING.includes(command.type) ? arrival : label;
  const texts = {
    "just-what": isSent ? done : gettext("Not sent yet"),
    "just-who": player ? nameOf(player) : name,
    "just-where": player ? whereIs(player) : "",
    // The other desk may have given the last seat just before.
    "just-note":
      latest.waits && turn && command.method
        ? gettext("Their payment is kept, and recorded when they sit down.")
        : "",
  };
  show({ ...texts, "just-said": present(Object.values(texts)).join(". ") });
  const card = /** @type {HTMLAnchorElement} */ (one("#seat-card"));
  card.hidden = !player || Boolean(turn || player.place);
  if (player) card.href = seatCardOf(player.id);
}

/**
 * @param {Command} command
 * @param {import("./people.js").Person} person
 * @param {string} label
 * @returns {Promise<boolean>} whether it was done, or waits to be
 */
export async function record(command, { id: who, name }, label) {
  const { id } = queuedAs(command) || { id: newId() };
  let isSent = false;
  const onOutcome = (/** @type {boolean} */ isDone) => {
    isSent = true;
    if (latest && latest.id === id) latest = isDone ? { ...latest, isSent } : null;
    draw();
  };
  // Nobody must read the last person's seat out to this one.
  latest = null;
  draw();
  const isDone = await send(command, { id, label, onOutcome });
  latest = isDone ? { id, command, name, label, who, isSent, waits: true } : null;
  draw();
  return isDone;
}

/** Once another desk has recorded something, an arrival is taken out instead. */
async function undo() {
  if (!latest) return;
  const { id, command, who, isSent, waits } = latest;
  const label = gettext("Undo");
  const isNewcomer = command.type === "enter" && may("remove");
  const instead =
    isSent && SEATING.includes(command.type) && (waits ? "leave_queue" : isNewcomer && "remove");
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
