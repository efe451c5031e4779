// Checking in: a guest taps their name, or types it.

import { element, input, onClick, one, reveal, setChildren, show } from "../../dom.js";
import { byName, matching } from "../../floor/players.js";
import { ask } from "../../game/admin/questions.js";
import { closeDialog } from "../../game/dialogs.js";
import { errorsIn, isUnanswered, messagesIn, showFormErrors } from "../../game/errors.js";
import { newId } from "../../game/http.js";
import { current } from "../../game/store.js";
import { recall, remember } from "../../storage.js";
import { fill, gettext } from "../../words.js";
import { asPlayer, isDone } from "../api.js";
import { onSubmit, oneAtATime } from "../taps.js";
import { myself, tell, whenMeChanges } from "./me.js";

const MOST_SHOWN = 60;
const KEY = `claim.${current().game.code}`;

const form = /** @type {HTMLFormElement} */ (one("#check-in form"));
const typed = input("#check-in-name");
/** @type {{player: number, name: string}[]} */
let offered = [];

/** A claim that had no answer may hold its name. With the same secret, this phone gets it. */
let unanswered = recall(KEY, /** @type {{name: string, secret: string} | null} */ (null));

/** @param {Me} me */
const nameIn = ({ label }) => ({ name: `\u2068${label}\u2069` });

/** What a new name does to the one that this phone has. @param {Me} me */
function lossIn(me) {
  const text = me.typed_name
    ? gettext("Another name replaces %(name)s in the game, as a correction.")
    : gettext("Another name checks %(name)s out of this phone.");
  return fill(text, nameIn(me));
}

/**
 * @param {string} name
 * @param {{player?: number, name?: string, takes_over?: boolean}} who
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
  if (answer.status !== 409) return;
  if (answer.json.code === "name_taken") typed.value = name;
  await fetchNames();
  reveal({ "name-taken": answer.json.code === "name_taken" });
}

async function checkOut() {
  const text = gettext("Check %(name)s out of this phone? They stay in the game.");
  if (!(await ask({ text: fill(text, nameIn(myself())), agreement: gettext("Check out") }))) return;
  const answer = await tell("DELETE", "me");
  if (isDone(answer)) closeDialog(form);
  else showFormErrors(form, errorsIn(answer));
}

/** @param {{id: number, name: string}} player */
function choice({ id, name }) {
  const made = element("button", "button choice", element("bdi", "", name));
  made.setAttribute("type", "button");
  made.onclick = () => oneAtATime(form, () => claim(name, { player: id }));
  return made;
}

function drawNames() {
  const matches = matching(typed.value);
  const free = byName(offered.map(({ player, name }) => ({ id: player, name }))).filter(
    ({ name }) => matches(name),
  );
  setChildren(one("#check-in-free"), free.slice(0, MOST_SHOWN).map(choice));
  reveal({
    "check-in-free": free.length,
    "check-in-more": free.length > MOST_SHOWN,
    "name-taken": false,
  });
}

/** Not kept current, since a name that went would move another under a finger. */
async function fetchNames() {
  const answer = await asPlayer("GET", "claims");
  if (!isDone(answer)) return showFormErrors(form, errorsIn(answer));
  offered = answer.json.free;
  drawNames();
}

async function startAfresh() {
  typed.value = unanswered ? unanswered.name : "";
  showFormErrors(form, {});
  offered = [];
  drawNames();
  await fetchNames();
  // With names to tap, the keyboard would only cover them.
  if (!offered.length && !myself().player) typed.focus();
}

/**
 * @param {Me} me
 * @param {Me} before
 */
function drawClaim(me, before) {
  const { id = 0, status = "" } = me.requests.find(({ kind }) => kind === "claim") || {};
  const isWaiting = status === "waiting";
  const name = nameIn(me);
  let news = "";
  if (isWaiting) news = fill(gettext("Waiting for the host to check you in as %(name)s."), name);
  else if (status === "declined")
    news = fill(gettext("The host did not check you in as %(name)s."), name);
  else if (before.player && !me.player) news = gettext("This phone is no longer checked in.");
  show({ "claim-news": news, "check-in-replaces": lossIn(me) });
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
  onClick("[data-take-over]", () =>
    oneAtATime(form, () => claim(typed.value, { name: typed.value, takes_over: true })),
  );
  onClick("[data-check-out]", () => oneAtATime(form, checkOut));
  whenMeChanges(drawClaim);
}
