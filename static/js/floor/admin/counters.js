// Each counter is at hand while it is due. Once a game has players, it asks who.

import { reveal } from "../../dom.js";
import { isUnsent } from "../../game/admin/commands.js";
import { beforeCommand } from "../../game/admin/controls.js";
import { openDialog } from "../../game/dialogs.js";
import { current, subscribe } from "../../game/store.js";
import { gettext } from "../../words.js";
import { pick, playerChoice } from "../picker.js";
import { byName, playersOut, stillIn } from "../players.js";
import { rebuysIn } from "./accounts.js";
import { offersIn } from "./charges.js";
import { accountOf } from "./staff_details.js";
import { creditsKnockouts, withWinners } from "./winners.js";

/** @typedef {import("../picker.js").Choice<number | undefined>} Choice */

/**
 * Without seats nothing tells the unnamed apart, so they are one choice and the server picks.
 * @param {Player[]} players
 * @param {(player: Player) => Choice} choiceOf
 * @returns {Choice[]}
 */
function choicesOf(players, choiceOf = playerChoice) {
  const { game } = current();
  const isAnyone = (/** @type {Player} */ { name, place }) =>
    !name && !place && !game.seating && !game.deal && !creditsKnockouts(game);
  const anyone = { value: undefined, label: gettext("A player with no name") };
  return [
    ...players.filter((player) => !isAnyone(player)).map(choiceOf),
    ...(players.some(isAnyone) ? [anyone] : []),
  ];
}

/** @param {Command} command */
async function knockOut(command) {
  const choices = choicesOf(byName(stillIn(current().game)));
  const several = {
    label: gettext("Several in one hand"),
    hint: gettext(
      "Tap them from the largest stack down, as the stacks were at the start of the hand, after any big blind ante.",
    ),
    ends: [gettext("Out in this order"), gettext("They tie")],
  };
  const answer = await pick({ title: gettext("Who is out?"), choices, several });
  if (!answer) return null;
  const unnamed = stillIn(current().game).find(({ name }) => !name);
  if (answer.values.length === 1 && !answer.values[0]) return command;
  const players = answer.values.map((id) => id || (unnamed && unnamed.id));
  return withWinners({ ...command, players, tie: answer.end === 1 }, players);
}

/** @param {Player} player */
function rebuyChoice(player) {
  const bought = rebuysIn((accountOf(player.id) || { rebuys: 0 }).rebuys);
  const choice = playerChoice(player);
  return {
    ...choice,
    note: [player.place ? gettext("Out") : choice.note, bought].filter(Boolean).join(" · "),
  };
}

/** @param {Command} command */
async function rebuy(command) {
  const { game } = current();
  const out = playersOut(game).filter(({ id }) => !(accountOf(id) || {}).is_disqualified);
  const answer = await pick({
    title: gettext("Who rebuys?"),
    choices: choicesOf([...byName(stillIn(game)), ...out], rebuyChoice),
  });
  return answer && withWinners({ ...command, player: answer.values[0] }, answer.values);
}

/** With no names, only the host knows whether this is somebody who was counted out. @param {Command} command */
async function rebuyWithoutNames(command) {
  const { players_left, people } = current().game.counters;
  if (players_left === people && !isUnsent("eliminate")) return command;
  const answer = await pick({
    title: gettext("Who rebuys?"),
    choices: [
      { value: true, label: gettext("A player who is out") },
      { value: false, label: gettext("A player who is still in") },
    ],
  });
  return answer && { ...command, returning: answer.values[0] };
}

/**
 * Everyone still in, for something that a player has once. Those who have had it come last.
 * @param {"addons" | "bonuses"} count
 */
function choicesForOnce(count) {
  const players = byName(stillIn(current().game));
  const hasHad = (/** @type {Player} */ { id }) => (accountOf(id) || { [count]: 0 })[count];
  return [
    ...players.filter((player) => !hasHad(player)).map(playerChoice),
    ...players
      .filter(hasHad)
      .map((player) => ({ ...playerChoice(player), note: gettext("Has had it"), quiet: true })),
  ];
}

/** @param {Command} command */
async function addOn(command) {
  const several = {
    label: gettext("Several players"),
    hint: gettext("Tap each player, or tap Everyone and then the exceptions."),
    ends: [gettext("Record the add-ons")],
    anyNumber: true,
  };
  const answer = await pick({
    title: gettext("Who takes the add-on?"),
    choices: choicesForOnce("addons"),
    several,
  });
  if (!answer) return null;
  return answer.values.length > 1
    ? { ...command, players: answer.values }
    : { ...command, player: answer.values[0] };
}

/** @param {Command} command */
async function bonus(command) {
  const answer = await pick({
    title: gettext("Who gets the bonus?"),
    choices: choicesForOnce("bonuses"),
  });
  return answer && { ...command, player: answer.values[0] };
}

function lateEntry() {
  openDialog("entry");
  return null;
}

/**
 * @param {keyof Windows} item
 * @param {Moment} moment
 */
export function isOnSale(item, { game, row }) {
  const [first, last] = game.windows[item] || [];
  return game.status !== "ready" && !game.finished_at && first <= row && row <= last;
}

/** What is not on sale now stands aside, under More. @param {Moment} moment */
function drawOffers(moment) {
  const { players, windows, counters, terms } = moment.game;
  const [rebuys, addon] = [isOnSale("rebuys", moment), isOnSale("addon", moment)];
  const mayReenter = terms.reentries && counters.players_left < counters.people;
  const reentry = mayReenter && isOnSale("entry", moment);
  reveal({
    // Beside Rebuy, a phone has no room for it.
    "reentry-now": reentry && !rebuys,
    "reentry-aside": mayReenter && (rebuys || !reentry),
    "sells-charges": offersIn(terms).length,
    "rebuy-now": rebuys,
    "rebuy-aside": !rebuys && (windows.rebuys || counters.rebuys),
    "addon-now": addon,
    "addon-aside": !addon && (windows.addon || counters.addons),
    // With names, the Add-on button has its own Everyone.
    "add-on-for-all": addon && !players && !counters.addons,
    "entry-now": isOnSale("entry", moment),
    "has-bonus": terms.bonus_chips,
  });
}

export function setUpCounters() {
  subscribe(drawOffers);
  /** @type {Record<string, import("../../game/admin/controls.js").Step>} */
  const steps = {
    eliminate: knockOut,
    rebuy,
    addon: addOn,
    bonus,
    enter: lateEntry,
  };
  for (const [type, step] of Object.entries(steps)) {
    beforeCommand(type, (command) => {
      if (current().game.players) return step(command);
      return type === "rebuy" ? rebuyWithoutNames(command) : command;
    });
  }
}
