// Checking in: a guest taps their name, or types it.

import { element, input, one, reveal, setChildren, show } from "../../dom.js";
import { byName, matching } from "../../floor/players.js";
import { closeDialog } from "../../game/dialogs.js";
import { errorsIn, isUnanswered, messagesIn, showFormErrors } from "../../game/errors.js";
import { newId } from "../../game/http.js";
import { current } from "../../game/store.js";
import { recall, remember } from "../../storage.js";
import { fill, gettext } from "../../words.js";
import { asPlayer, isDone } from "../api.js";
import { onSubmit, oneAtATime } from "../taps.js";
import { tell, whenMeChanges } from "./me.js";

const MOST_SHOWN = 60;
const KEY = `claim.${current().game.code}`;

const form = /** @type {HTMLFormElement} */ (one("#check-in form"));
const typed = input("#check-in-name");
/** @type {{free: {player: number, name: string}[], members: string[]}} */
let offered = { free: [], members: [] };

/** A claim that had no answer may hold its name. With the same secret, this phone gets it. */
let unanswered = recall(KEY, /** @type {{name: string, secret: string} | null} */ (null));

/**
 * @param {string} name
 * @param {{player: number} | {name: string}} who
 */
async function claim(name, who) {
  const before = unanswered;
  const secret = before ? before.secret : newId();
  remember(KEY, (unanswered = { name, secret }));
  const answer = await tell("POST", "claims", { ...who, secret });
  // A refusal changes nothing, so the claim before it may still stand.
  if (!isUnanswered(answer.status)) remember(KEY, (unanswered = isDone(answer) ? null : before));
  if (isDone(answer)) return closeDialog(form);
  showFormErrors(form, { name: [messagesIn(errorsIn(answer))] });
  if (answer.status === 409) await fetchNames();
}

/**
 * @param {string} name
 * @param {{player: number} | {name: string}} who
 */
function choice(name, who) {
  const made = element("button", "button choice", element("bdi", "", name));
  made.setAttribute("type", "button");
  made.onclick = () => oneAtATime(form, () => claim(name, who));
  return made;
}

function drawNames() {
  const matches = matching(typed.value);
  const free = byName(offered.free.map(({ player, name }) => ({ id: player, name }))).filter(
    ({ name }) => matches(name),
  );
  const members = offered.members.filter((name) => matches(name));
  setChildren(
    one("#check-in-free"),
    free.slice(0, MOST_SHOWN).map(({ id, name }) => choice(name, { player: id })),
  );
  setChildren(
    one("#check-in-members"),
    members.slice(0, MOST_SHOWN).map((name) => choice(name, { name })),
  );
  reveal({
    "check-in-free": free.length,
    "check-in-members": members.length,
    "check-in-more": Math.max(free.length, members.length) > MOST_SHOWN,
  });
}

/** Not kept current, since a name that went would move another under a finger. */
async function fetchNames() {
  const answer = await asPlayer("GET", "claims");
  if (!isDone(answer)) return showFormErrors(form, errorsIn(answer));
  offered = answer.json;
  drawNames();
}

async function startAfresh() {
  typed.value = unanswered ? unanswered.name : "";
  showFormErrors(form, {});
  offered = { free: [], members: [] };
  drawNames();
  await fetchNames();
  // With names to tap, the keyboard would only cover them.
  if (!offered.free.length && !offered.members.length) typed.focus();
}

/**
 * @param {Me} me
 * @param {Me} before
 */
function drawClaim(me, before) {
  const { id = 0, status = "" } = me.requests.find(({ kind }) => kind === "claim") || {};
  const isWaiting = status === "waiting";
  const name = { name: `\u2068${me.label}\u2069` };
  let news = "";
  if (isWaiting) news = fill(gettext("Waiting for the host to check you in as %(name)s."), name);
  else if (status === "declined")
    news = fill(gettext("The host did not check you in as %(name)s."), name);
  else if (before.player && !me.player) news = gettext("This phone is no longer checked in.");
  show({ "claim-news": news });
  reveal({
    "checked-in": me.player,
    "not-checked-in": !me.player,
    "may-claim": !isWaiting,
    "claim-waits": isWaiting,
  });
  one("#withdraw-claim").dataset.withdraw = String(id);
}

export function setUpCheckIn() {
  one("#check-in").addEventListener("opening", startAfresh);
  typed.addEventListener("input", drawNames);
  onSubmit("#check-in form", () => claim(typed.value, { name: typed.value }));
  whenMeChanges(drawClaim);
}
