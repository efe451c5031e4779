// What only this phone may know. The snapshot says when to ask again: see docs/reference/phones.md.

import { one } from "../../dom.js";
import { current, watch } from "../../game/store.js";
import { asPlayer, isDone } from "../api.js";

// A room of phones must not all ask in the same instant.
const UNHURRIED_MS = 3000;
const NO_PASS = [401, 403, 404];

/** @type {Me} */
const NOBODY = /** @type {any} */ ({
  player: null,
  label: "",
  requests: [],
  on_sale: [],
  can: [],
  mark: null,
  changes: 0,
});

let me = NOBODY;
let hasPass = one("#night").hasAttribute("data-has-pass");
/** The count of changes up to which this phone knows that it has missed none. */
let lookedAt = 0;
let asked = Promise.resolve();
let timer = 0;
/** @type {((me: Me, before: Me) => void)[]} */
const listeners = [];

export const myself = () => me;

/** Call the listener once the phone knows whose it is, and on each change. @param {(me: Me, before: Me) => void} listener */
export function whenMeChanges(listener) {
  listeners.push(listener);
}

/** @param {Me} view */
function take(view) {
  const before = me;
  me = view;
  hasPass = view !== NOBODY;
  lookedAt = view.changes;
  listeners.forEach((listener) => listener(me, before));
  lookForMark(current());
}

/** @type {(path: string, json: any) => Me | undefined} */
function viewIn(path, json) {
  // A whole room counts at once, and a count changes nothing but the stack.
  if (path === "stacks") return { ...me, stack: json, changes: lookedAt };
  return path === "me" ? json : json.me;
}

/**
 * One request at a time, so that no view is followed by an older one.
 * @type {import("../api.js").Client}
 */
export function tell(method, path, body) {
  const answered = asked.then(async () => {
    const answer = await asPlayer(method, path, body);
    const view = isDone(answer) && answer.json && viewIn(path, answer.json);
    if (view) take(view);
    else if (`${method} ${path}` !== "GET me") refreshMe();
    else if (NO_PASS.includes(answer.status)) take(NOBODY);
    else refreshSoon();
    return answer;
  });
  asked = answered.then(
    () => {},
    () => {},
  );
  return answered;
}

function refreshMe() {
  clearTimeout(timer);
  timer = 0;
  tell("GET", "me");
}

function refreshSoon() {
  timer = timer || setTimeout(refreshMe, UNHURRIED_MS * (0.2 + 0.8 * Math.random()));
}

/** @param {Moment} moment */
function lookForMark({ game }) {
  const { count, marks } = game.changes;
  if (!me.mark || count <= lookedAt) return;
  if (marks.includes(me.mark)) refreshMe();
  else if (count - lookedAt > marks.length) refreshSoon();
  lookedAt = count;
}

export function followMe() {
  watch(({ game }) => game.changes.count, lookForMark);
  // Each knock-out changes what the next place is worth.
  watch(
    ({ game }) => game.counters.players_left,
    () => me.season && refreshSoon(),
  );
  // Another tab of this browser may have checked in under another name.
  document.addEventListener("visibilitychange", () => !document.hidden && hasPass && refreshMe());
  if (hasPass) refreshMe();
  else take(NOBODY);
}
