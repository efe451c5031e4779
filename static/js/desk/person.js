// The card of whoever was found: what their seat costs, or what can be done for them now.

import { all, element, one, setChildren, show } from "../dom.js";
import { debtIn, itemName, purchasesIn } from "../floor/admin/accounts.js";
import { offersIn } from "../floor/admin/charges.js";
import { isOnSale } from "../floor/admin/counters.js";
import { accountOf, quoteFor } from "../floor/admin/staff_details.js";
import { withWinners } from "../floor/admin/winners.js";
import { turnOf, whereIs } from "../floor/players.js";
import { may } from "../game/admin/rights.js";
import { shieldOnArrival } from "../game/double_taps.js";
import { money, number } from "../game/format.js";
import { current } from "../game/store.js";
import { present } from "../game/wording.js";
import { fill, gettext, pgettext } from "../words.js";
import { record, seatCardOf } from "./just_now.js";
import { isClubGame } from "./people.js";

/** @typedef {import("./people.js").Person} Person */
/** @typedef {{label: string, command?: Command, data?: object, href?: string, seats?: boolean}} Action */
/** @typedef {{label: string, field: string, name?: string, price?: string}} Switch */

// 1 to 3 only ever give a seat, so that a hurried hand knocks nobody out.
const FIRST_OTHER_KEY = 4;

const card = one("#person");
/** @type {Person | undefined} */
let person;
/** What the switches and the buttons were last drawn from. */
const drawn = { switches: "", actions: "", bonus: false };
/** @type {() => () => void} */
let clear;

/** @param {Person} someone */
export function standingOf({ id, turn, player }) {
  if (turn) return turnOf({ id: Number(id) });
  return player ? whereIs(player) || gettext("Still in") : "";
}

/** @param {Player} player */
export function mayReenter({ id, place }) {
  const [moment, account] = [current(), accountOf(id)];
  if (!place || !account || account.is_disqualified) return false;
  return account.reentries < moment.game.terms.reentries && isOnSale("entry", moment);
}

/** The command that would give them a seat. @param {Person} someone @returns {Command | null} */
function seating({ id, name, turn, player }) {
  if (current().game.finished_at) return null;
  if (turn) return { type: "seat_next", player: id };
  if (!player) return { type: "enter", name };
  return mayReenter(player) ? { type: "reenter", player: id } : null;
}

/** @type {(game: Snapshot, someone: Person) => boolean} */
const mustWait = ({ seats_free: free, waiting }, { turn }) =>
  free !== null && free <= (turn ? 0 : waiting.length);

/** @type {(someone: Person, item: string) => Switch[]} */
function switchesFor({ isNew, id }, item) {
  const { terms, currency } = current().game;
  const offers = offersIn(terms).filter((offer) =>
    item === "entry" ? offer.with !== "rebuy" : item === "reentry" && offer.with === "entry",
  );
  /** @type {Switch[]} */
  const switches = offers.map(({ name, price }) => ({
    label: `${itemName(name)}, ${money(price, currency)}`,
    field: "take",
    name,
    price,
  }));
  const bonus = fill(gettext("Bonus, %(chips)s chips"), { chips: number(terms.bonus_chips) });
  if (!id && terms.bonus_chips) switches.push({ label: bonus, field: "bonus" });
  if (isNew && isClubGame) switches.push({ label: gettext("Guest"), field: "guest" });
  return switches;
}

/** @type {(one: Switch, chosen: {take: string[], bonus: boolean}) => HTMLElement} */
function switchLine({ label, field, name = "", price = "0" }, chosen) {
  const checked = field === "bonus" ? chosen.bonus : chosen.take.includes(name);
  const tick = Object.assign(element("input", ""), { type: "checkbox", value: name, checked });
  Object.assign(tick.dataset, { field, price });
  if (field !== "guest") tick.setAttribute("role", "switch");
  return element("label", "", element("bdi", "", label), tick);
}

const switchedOn = () => /** @type {HTMLInputElement[]} */ (all("#switches :checked"));

/** The fields that the switches add to a command. */
function chosenFields() {
  /** @type {Record<string, any>} */
  const fields = all('#switches [data-field="take"]').length ? { take: [] } : {};
  for (const { value, dataset } of switchedOn()) {
    if (dataset.field === "take") fields.take.push(value);
    else fields[String(dataset.field)] = true;
  }
  return fields;
}

/** @type {(command: Command, seats?: boolean) => Action[]} */
const waysToPay = (command, seats) => [
  { label: pgettext("payment", "Cash"), command: { ...command, method: "cash" }, seats },
  { label: pgettext("payment", "Transfer"), command: { ...command, method: "transfer" }, seats },
];

/** @type {(someone: Person, command: Command, total: number) => Action[]} */
function seatActions(someone, command, total) {
  if (mustWait(current().game, someone))
    return someone.turn ? [] : [{ label: gettext("Join the waiting list"), command, seats: true }];
  if (!(total && may("pay")))
    return [{ label: pgettext("at the door", "Enter"), command, seats: true }];
  return [...waysToPay(command, true), { label: gettext("Pays later"), command, seats: true }];
}

/** @param {Person} someone @returns {Action[]} */
function otherActions({ id, player, turn }) {
  if (turn) return [{ label: gettext("Has left"), command: { type: "leave_queue", player: id } }];
  const [moment, account] = [current(), player && accountOf(player.id)];
  if (!player || !account) return [];
  const isIn = !player.place && !moment.game.finished_at;
  /** @type {(label: string, type: string, applies: boolean) => Action[]} */
  const offer = (label, type, applies) =>
    applies ? [{ label, command: { type, player: id } }] : [];
  const owes = may("mark_paid") && Number(account.owes) > 0 && !mayReenter(player);
  return [
    ...offer(gettext("Knock-out"), "eliminate", isIn),
    ...offer(gettext("Rebuy"), "rebuy", isOnSale("rebuys", moment) && !account.is_disqualified),
    ...offer(gettext("Add-on"), "addon", isIn && isOnSale("addon", moment) && !account.addons),
    ...(owes ? waysToPay({ type: "mark_paid", player: id, owed: account.owes }) : []),
    ...(isIn ? [{ label: gettext("Seat card"), href: seatCardOf(player.id) }] : []),
    { label: gettext("More"), data: { player: id } },
  ];
}

const shieldButtons = () => all("#person-actions > *").forEach(shieldOnArrival);

/** A key does what a tap would do, so nothing while the button is shielded. @param {string} key */
export function pressByKey(key) {
  const [pressed] = all(`#person:focus-within [aria-keyshortcuts="${key}"]`);
  if (pressed && !pressed.style.pointerEvents) pressed.click();
}

/** @type {(someone: Person, action: Action) => Promise<void>} */
async function act(someone, { label, command, seats }) {
  if (!command) return;
  const mayHaveLost = ["eliminate", "rebuy"].includes(command.type);
  const whole = mayHaveLost
    ? await withWinners(command, [someone.id])
    : { ...command, ...(seats ? chosenFields() : {}) };
  if (!whole) return;
  // What was just bought is paid for next, on the same card.
  const stays = ["rebuy", "addon"].includes(command.type) && may("mark_paid");
  if (stays) shieldButtons();
  const putBack = stays ? () => {} : clear();
  if (!(await record(whole, someone, label))) putBack();
}

/** @type {(action: Action, key: number) => HTMLElement} */
function button(action, key) {
  const { label, href } = action;
  if (href) return Object.assign(element("a", "button", label), { href, target: "_blank" });
  const made = element("button", key === 1 ? "button button--primary" : "button", label);
  Object.assign(made.dataset, action.data);
  made.setAttribute("aria-keyshortcuts", String(key));
  made.setAttribute("aria-describedby", "person-name person-terms");
  made.onclick = () => person && act(person, action);
  return made;
}

/** New buttons never inherit the focus: the next key was meant for the old ones. @param {Action[]} actions */
function drawActions(actions) {
  const wanted = JSON.stringify(actions);
  if (wanted === drawn.actions) return;
  drawn.actions = wanted;
  const row = one("#person-actions");
  const hadFocus = row.contains(document.activeElement);
  const [seats, others] = [true, false].map((kind) =>
    actions.filter((each) => Boolean(each.seats) === kind),
  );
  setChildren(row, [
    ...seats.map((action, index) => button(action, index + 1)),
    ...others.map((action, index) => button(action, index + FIRST_OTHER_KEY)),
  ]);
  if (hadFocus) one("#person-name").focus();
}

function draw() {
  card.hidden = !person;
  if (!person) return void (drawn.switches = "");
  const { game } = current();
  const command = seating(person);
  const quote = command && quoteFor(person.turn ? Number(person.id) : command.type);
  const switches = quote ? switchesFor(person, quote.item) : [];
  const wanted = JSON.stringify([person.key, switches]);
  if (wanted !== drawn.switches) {
    drawn.switches = wanted;
    const lines = quote ? switches.map((each) => switchLine(each, quote)) : [];
    setChildren(one("#switches"), lines);
  }
  // The last planned bonus may be given while this card is open.
  if (quote && quote.bonus !== drawn.bonus) {
    drawn.bonus = quote.bonus;
    for (const tick of all('#switches [data-field="bonus"]'))
      Object.assign(tick, { checked: quote.bonus });
  }
  const parts = quote ? quote.parts : [];
  const prices = [
    ...parts.map(([, price]) => price),
    ...switchedOn().map((on) => on.dataset.price),
  ];
  const total = prices.reduce((sum, price) => sum + Number(price), 0);
  const paid = quote && quote.paid;
  const account = person.player && accountOf(person.player.id);
  const waits = command && mustWait(game, person);
  const debt = account && may("cash") ? debtIn(account, game.currency) : "";
  const terms = [
    waits ? gettext("Every seat is taken") : "",
    standingOf(person),
    quote && account && Number(account.owes) ? debt : "",
    paid ? fill(gettext("paid %(amount)s"), { amount: money(paid, game.currency) }) : "",
    ...(account && !quote ? purchasesIn(account) : []),
    ...parts.map(([title, price]) => `${title} ${money(price, game.currency)}`),
    quote ? fill(gettext("%(chips)s chips"), { chips: number(quote.chips) }) : "",
  ];
  show({
    "person-name": person.name,
    "person-total": quote
      ? total && !waits && !paid
        ? money(total.toFixed(2), game.currency)
        : ""
      : debt,
    "person-terms": present(terms).join(" · "),
  });
  drawActions([
    ...(command && quote ? seatActions(person, command, paid ? 0 : total) : []),
    ...otherActions(person),
  ]);
}

/**
 * @param {Person | undefined} someone
 * @param {boolean} isNews the game has changed, and a tap or key under way was meant for the old buttons
 */
export function showCard(someone, isNews) {
  const [old] = all("#person-actions > *");
  person = someone;
  draw();
  if (isNews && old && !old.isConnected) shieldButtons();
}

/** Enter, pressed twice out of habit, seats an arrival. It does nothing to a player. */
export function focusCard() {
  if (!person) return;
  const [primary] = person.player && !person.turn ? [] : all(".button--primary", card);
  (primary || one("#person-name")).focus({ preventScroll: true });
  card.scrollIntoView({ block: "nearest" });
}

/** @param {typeof clear} clearBox */
export function setUpCard(clearBox) {
  clear = clearBox;
  one("#switches").addEventListener("change", draw);
}
