// Hand for hand is at hand on the bubble of a game with several tables, and otherwise under More.

import { reveal } from "../../dom.js";
import { isBubble, waitsForHand } from "../countdown.js";
import { current, subscribe } from "../store.js";
import { beforeCommand } from "./controls.js";

const LARGEST_TABLE = 10;

/** With no seats drawn, only their number tells. @param {Snapshot} game */
function hasSeveralTables({ seating, players, counters }) {
  if (!seating || !players) return counters.players_left > LARGEST_TABLE;
  return new Set(players.map(({ table }) => table).filter(Boolean)).size > 1;
}

/** @param {Moment} moment */
function draw(moment) {
  const { game, row } = moment;
  const isUnderWay = game.status === "running" || game.status === "paused";
  const mayBegin = isUnderWay && !game.hand && hasSeveralTables(game);
  const waits = waitsForHand(game, row);
  reveal({
    "hands-now": mayBegin && isBubble(moment),
    "hands-aside": mayBegin && !isBubble(moment),
    "hands-in-break": game.hand && !waits,
    "by-hands": waits,
    "by-the-clock": isUnderWay && !waits,
  });
}

export function setUpHandForHand() {
  beforeCommand("next_hand", (command) => ({ ...command, from_hand: current().game.hand || 0 }));
  subscribe(draw);
}
