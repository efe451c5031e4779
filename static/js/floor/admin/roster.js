// The Players tab.

import { all, element, input, one, reveal, setChildren } from "../../dom.js";
import { beforeCommand } from "../../game/admin/controls.js";
import { may } from "../../game/admin/rights.js";
import { money } from "../../game/format.js";
import { current } from "../../game/store.js";
import { fill, gettext } from "../../words.js";
import { pick, playerChoice } from "../picker.js";
import { byName, matching, nameOf, playersOf, playersOut, seatOf, stillIn } from "../players.js";
import { debtIn, purchasesIn, standingOf } from "./accounts.js";
import { accountOf, whenPlayersChange } from "./staff_details.js";

const MOST_SHOWN = 300;

/**
 * @param {Player} player
 * @param {import("./staff_details.js").Account} account
 */
function paidMark(player, account) {
  const owes = Number(account.owes) !== 0;
  const debt = debtIn(account, current().game.currency);
  const mark = element("button", owes ? "button roster__mark" : "button roster__mark good", debt);
  const label = owes
    ? gettext("%(debt)s. Mark %(name)s as paid")
    : gettext("%(debt)s. Mark %(name)s as not paid");
  mark.id = `paid-${player.id}`;
  mark.hidden = !debt;
  mark.setAttribute("aria-label", fill(label, { debt, name: nameOf(player) }));
  mark.dataset.command = "mark_paid";
  mark.dataset.fields = JSON.stringify({ player: player.id, paid: owes, owed: account.owes });
  mark.dataset.label = owes ? gettext("Paid") : gettext("Not paid");
  return mark;
}

/** @param {Player} player */
function line(player) {
  const account = accountOf(player.id);
  const facts = [standingOf(player, account), ...(account ? purchasesIn(account) : [])].filter(
    Boolean,
  );
  const words = [element("bdi", "", nameOf(player)), element("small", "", facts.join(" · "))];
  const opener = element(
    "button",
    player.place ? "roster__player quiet" : "roster__player",
    ...words,
  );
  opener.id = `player-${player.id}`;
  opener.dataset.player = String(player.id);
  return element("li", "", opener, account && may("mark_paid") ? paidMark(player, account) : "");
}

function draw() {
  const { game } = current();
  const list = one("#roster");
  const matches = matching(input("#roster-search").value);
  const out = playersOut(game);
  const found = [...byName(stillIn(game)), ...out].filter((player) =>
    matches(nameOf(player), seatOf(player)),
  );
  const lines = found.slice(0, MOST_SHOWN).map(line);
  // Only a line that has changed is replaced, so that a tap under way and the focus survive.
  const [focused] = all(":focus", list);
  const old = Array.from(list.children);
  if (old.length !== lines.length) setChildren(list, lines);
  else lines.forEach((made, index) => made.isEqualNode(old[index]) || old[index].replaceWith(made));
  if (focused) all(`#${focused.id}`, list).forEach((again) => again.focus());
  reveal({ "roster-none": !found.length, "roster-more": found.length > MOST_SHOWN });
}

/** @param {Command} command */
async function choosePayers(command) {
  const { game } = current();
  const owed = (/** @type {number} */ id) => (accountOf(id) || { owes: "0" }).owes;
  // As they were shown, so that a debt which grows meanwhile is not marked as paid unseen.
  const debts = new Map(playersOf(game).map(({ id }) => [id, owed(id)]));
  const choices = byName(playersOf(game))
    .filter(({ id }) => Number(owed(id)) > 0)
    .map((player) => ({
      ...playerChoice(player),
      note: money(owed(player.id), game.currency),
      quiet: false,
    }));
  const several = {
    hint: gettext("Tap each player, or tap Everyone and then the exceptions."),
    ends: [gettext("Mark as paid")],
    anyNumber: true,
  };
  const answer = await pick({ title: gettext("Who has paid?"), choices, several });
  if (!answer) return null;
  const total = answer.values.reduce((sum, id) => sum + Number(debts.get(id)), 0);
  return { ...command, players: answer.values, owed: total.toFixed(2) };
}

export function setUpRoster() {
  beforeCommand("mark_paid", (command) => (command.player ? command : choosePayers(command)));
  input("#roster-search").addEventListener("input", draw);
  whenPlayersChange(draw);
}
