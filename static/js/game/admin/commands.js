// The admin's commands go to the server in the order given. With no answer they wait, by name.

import { onClick, reveal } from "../../dom.js";
import { nameOf, playersOf } from "../../floor/players.js";
import { fill, gettext } from "../../words.js";
import { errorsIn, isUnanswered } from "../errors.js";
import { newId } from "../http.js";
import { accept, current, watch } from "../store.js";
import { keepNoticeInReach, notify, showErrors } from "./notice.js";
import { ask } from "./questions.js";
import { requestAsAdmin } from "./signed_in.js";

// What has waited longer may have been done on another device since, so it waits for the admin.
const SENT_UNASKED_MS = 2 * 60 * 1000;
const RETRY_AFTER_MS = [300, 1000];
const SLOW_MS = 600;
const NO_ACTIONS = ["pause", "resume", "undo", "note"];

/**
 * @typedef {object} Sending
 * @property {string} label what to call the command while it waits
 * @property {string} [id] for a sender who may want to undo just this one
 * @property {boolean} [repeats] whether the same command twice is two things that happened
 * @property {(errors: Errors, code?: string) => void} [onErrors] takes a refusal's messages, in place of the notice
 * @property {(isDone: boolean) => void} [onOutcome] is told how it ended, however long it has waited
 */

/**
 * @typedef {object} Queued
 * @property {string} id
 * @property {Command} command
 * @property {string} label
 * @property {number} at
 * @property {boolean} isWaiting it has had no answer, so the server may or may not have it
 * @property {(errors: Errors, code?: string) => void} onErrors
 * @property {(isTaken: boolean) => void} settle
 * @property {(isDone: boolean) => void} onOutcome
 */

/** @type {Queued[]} */
let queue = [];
let isSending = false;
let onChange = () => {};
/** @type {Promise<unknown>} */
let underWay = Promise.resolve();

/** The socket may tell of a command before its answer comes, which nothing should hold up. */
export const answered = () => underWay;

/** Whether an undo of that command is queued. @param {string} id */
export const isTakenBack = (id) => queue.some(({ command }) => command.command_id === id);

/** Whether such a command is queued, and so not in the snapshot. @param {string} type */
export const isUnsent = (type) =>
  queue.some(({ id, command }) => command.type === type && !isTakenBack(id));

/** The same command, if it is queued already. @param {Command} command */
export const queuedAs = (command) =>
  queue.find(
    (other) => JSON.stringify(other.command) === JSON.stringify(command) && !isTakenBack(other.id),
  );

/** What an undo given now is meant for, unless it is the latest action in the log. */
export const latestUnsent = () =>
  queue.filter(({ id, command }) => !NO_ACTIONS.includes(command.type) && !isTakenBack(id)).pop();

/** @param {Command} command with its id, which lets it be sent again without counting twice */
export async function post(command) {
  const url = `/api/games/${current().game.code}/commands`;
  const headers = { "Content-Type": "application/json" };
  const options = { method: "POST", headers, body: JSON.stringify(command) };
  const slow = setTimeout(() => reveal({ sending: true }), SLOW_MS);
  let answer = await (underWay = requestAsAdmin(url, options));
  for (const delay of RETRY_AFTER_MS) {
    if (!isUnanswered(answer.status)) break;
    await new Promise((resolve) => setTimeout(resolve, delay));
    answer = await requestAsAdmin(url, options);
  }
  clearTimeout(slow);
  reveal({ sending: false });
  return answer;
}

/** @param {() => void} listener */
export function whenQueueChanges(listener) {
  onChange = listener;
}

/**
 * Send a command. A refusal that can be overridden is put to the admin, and any other shown.
 * @param {Command} command
 * @param {Sending} sending
 * @returns {Promise<boolean>} whether it was done, or waits to be
 */
export function send(
  command,
  { label, id = newId(), repeats = false, onErrors = showErrors, onOutcome = () => {} },
) {
  notify({ refused: "" });
  return new Promise((settle) => {
    const queued = { id, command, label: named(label, command), at: current().now };
    if (queuedAs(command) && !repeats) settle(true);
    else queue.push({ ...queued, isWaiting: false, onErrors, onOutcome, settle });
    sendQueue();
  });
}

/**
 * @param {string} label
 * @param {Command} command
 */
function named(label, { player, players, name, command_id }) {
  const undone = queue.find(({ id }) => id === command_id);
  if (undone) return fill(gettext("Undo of %(action)s"), { action: undone.label });
  const ids = Array.isArray(players) ? players : [Number(player)];
  const concerned = playersOf(current().game).filter(({ id }) => ids.includes(id));
  const names = name ? String(name) : concerned.map(nameOf).join(", ");
  return names ? `${label} (${names})` : label;
}

async function sendQueue() {
  if (isSending) return;
  isSending = true;
  while (queue.length) {
    const [first] = queue;
    if (!(await deliver(first))) break;
    queue = queue.filter((other) => other !== first);
    showWaiting();
  }
  queue.forEach(leaveWaiting);
  showWaiting();
  isSending = false;
}

/**
 * @param {Queued} queued
 * @returns {Promise<boolean>} whether the server answered
 */
async function deliver(queued) {
  const answer = await post({ ...queued.command, id: queued.id });
  const { status, json } = answer;
  if (isUnanswered(status)) return false;
  const isDone = status === 200 && Boolean(json);
  if (isDone) accept(json);
  else if (!isTakenBack(queued.id) && (await isOverruled(queued, answer))) {
    queued.command = { ...queued.command, force: true };
    return deliver(queued);
  }
  queued.onOutcome(isDone);
  queued.settle(isDone);
  return true;
}

/**
 * @param {Queued} queued
 * @param {import("../http.js").Answer} refusal
 */
function isOverruled({ command, onErrors }, refusal) {
  const { confirmable, reason, code } = refusal.json || {};
  if (confirmable && !command.force)
    return ask({ text: reason, agreement: gettext("Do it anyway") });
  onErrors(errorsIn(refusal), code);
  return false;
}

/** Its form will have closed by the time that it is answered. @param {Queued} queued */
function leaveWaiting(queued) {
  queued.isWaiting = true;
  queued.onErrors = showErrors;
  queued.settle(true);
}

function showWaiting() {
  const actions = queue.filter(({ isWaiting }) => isWaiting).map(({ label }) => label);
  const text = gettext("Not sent yet: %(actions)s. Trying again never counts anything twice.");
  notify({ waiting: actions.length ? fill(text, { actions: actions.join(", ") }) : "" });
  onChange();
}

export function setUpCommands() {
  onClick("[data-retry]", sendQueue);
  onClick("[data-dismiss]", () => notify({ refused: "" }));
  onClick("[data-discard]", () => {
    queue.forEach(({ isWaiting, onOutcome }) => isWaiting && onOutcome(false));
    queue = queue.filter(({ isWaiting }) => !isWaiting);
    showWaiting();
  });
  // A new version shows that the server takes commands again, and may be the one that waits.
  watch(
    ({ link, game }) => `${link} ${game.version}`,
    ({ link, now }) =>
      link !== "offline" && queue.length && now - queue[0].at < SENT_UNASKED_MS && sendQueue(),
  );
  document.addEventListener("close", keepNoticeInReach, true);
  window.addEventListener("beforeunload", (event) => {
    if (queue.some(({ isWaiting }) => isWaiting)) event.preventDefault();
  });
}
