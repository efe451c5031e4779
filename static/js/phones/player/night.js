// My night: a player's seat, stack and money, and their season.

import { element, onClick, one, reveal, setChildren, show } from "../../dom.js";
import { purchasesIn } from "../../floor/admin/accounts.js";
import { playerWithId, turnOf, whereIs } from "../../floor/players.js";
import { money, number } from "../../game/format.js";
import { current, subscribe } from "../../game/store.js";
import { present } from "../../game/wording.js";
import { fill, gettext, ngettext } from "../../words.js";
import { asPlayer } from "../api.js";
import { askForCount } from "../count.js";
import { inBigBlinds } from "../wording.js";
import { myself, tell, whenMeChanges } from "./me.js";

const MOST_FIGURES = 3;

/** @typedef {[term: string, figure: string, aside?: string]} Fact */

/** @param {string} amount */
const cash = (amount) => money(amount.replace("-", ""), current().game.currency);

/** @param {number} rank */
function ordinal(rank) {
  /** @type {Record<string, string>} */
  const forms = {
    one: gettext("%(rank)sst"),
    two: gettext("%(rank)snd"),
    few: gettext("%(rank)srd"),
  };
  const form =
    Intl.PluralRules &&
    new Intl.PluralRules(document.documentElement.lang, { type: "ordinal" }).select(rank);
  return fill(forms[form] || gettext("%(rank)sth"), { rank });
}

/** @type {(me: Me, moment: Moment) => Fact} */
const stackFact = ({ stack }, moment) =>
  stack
    ? [
        gettext("Stack"),
        number(stack.chips),
        stack.doubt ? gettext("to be checked") : inBigBlinds(stack.chips, moment),
      ]
    : [gettext("Stack"), "–"];

/** @type {(me: Me) => Fact} */
const debtFact = ({ owes, paid }) => [
  Number(owes) < 0 ? gettext("Gets back") : gettext("Owes"),
  cash(owes),
  Number(paid) ? fill(gettext("paid %(amount)s"), { amount: cash(paid) }) : "",
];

/** @type {(me: Me) => Fact} */
function wonFact({ won, due }) {
  const rest =
    Number(due) < 0 ? gettext("%(amount)s paid out too much") : gettext("%(amount)s to collect");
  const aside = Number(due) ? fill(rest, { amount: cash(due) }) : gettext("Winnings paid");
  return [gettext("Won"), cash(won), due === won ? "" : aside];
}

/** @type {(season: Season) => Fact} */
const seasonFact = ({ rank, behind }) => [
  gettext("Season"),
  rank ? ordinal(rank) : "–",
  Number(behind) ? fill(gettext("%(points)s behind"), { points: number(Number(behind)) }) : "",
];

/**
 * The weightiest first. Those that the card has no room for go under More.
 * @param {Me} me
 * @param {Moment} moment
 * @param {boolean} isPlaying
 */
function factsOf(me, moment, isPlaying) {
  const bought = [gettext("Buy-in"), ...purchasesIn(me)].join(" · ");
  const facts = [
    isPlaying && stackFact(me, moment),
    (Number(me.cost) || Number(me.paid)) && debtFact(me),
    me.season && seasonFact(me.season),
    (Number(me.won) || Number(me.due)) && wonFact(me),
    isPlaying && Number(me.bounty) && [gettext("Bounty"), cash(me.bounty)],
  ].filter(Boolean);
  const details = [
    ...facts.slice(MOST_FIGURES),
    me.confirmed && [gettext("Bought"), bought, Number(me.cost) ? cash(me.cost) : ""],
    Number(me.bounties_won) && [gettext("Bounties won"), cash(me.bounties_won)],
    Number(me.side_pots) && [gettext("Side pots"), cash(me.side_pots)],
    Number(me.cashed_in) && [gettext("Cash table: chips bought"), cash(me.cashed_in)],
    Number(me.cashed_out) && [gettext("Cash table: chips handed in"), cash(me.cashed_out)],
    me.season && [me.season.name, pointsIn(me.season.points)],
  ].filter(Boolean);
  return /** @type {Fact[][]} */ ([facts.slice(0, MOST_FIGURES), details]);
}

/** @param {string} points */
function pointsIn(points) {
  const count = Math.round(Number(points) * 100) / 100;
  return fill(ngettext("%(points)s point", "%(points)s points", count), { points: number(count) });
}

/**
 * What there is to play for.
 * @param {Me} me
 * @param {Snapshot} game
 */
function outlookOf({ season }, { to_money: count }) {
  const worth =
    season && Number(season.next_place_worth) ? pointsIn(String(season.next_place_worth)) : "";
  return present([
    count === 0 && gettext("You are in the money."),
    Boolean(count) &&
      fill(
        ngettext(
          "%(count)s more out until the money.",
          "%(count)s more out until the money.",
          Number(count),
        ),
        { count: Number(count) },
      ),
    worth && fill(gettext("The next place is worth %(points)s more."), { points: worth }),
  ]).join(" ");
}

/** @param {Fact} fact */
const factBox = ([term, figure, aside]) =>
  element(
    "div",
    "",
    element("dt", "eyebrow", term),
    element("dd", "", figure),
    aside ? element("dd", "quiet", aside) : "",
  );

function draw() {
  const [me, moment] = [myself(), current()];
  if (!me.player) return;
  const player = playerWithId(moment.game, me.player);
  const isPlaying = !player.place && !turnOf(player) && !moment.game.finished_at;
  const [figures, details] = factsOf(me, moment, isPlaying);
  show({
    "my-name": player.name || me.label,
    "my-seat": whereIs(player),
    "my-outlook": isPlaying ? outlookOf(me, moment.game) : "",
  });
  setChildren(one("#my-figures"), figures.map(factBox));
  setChildren(one("#my-details"), details.map(factBox));
  reveal({ "is-playing": isPlaying });
}

export function setUpNight() {
  onClick("[data-count]", () =>
    askForCount(gettext("Count your chips"), (count) =>
      (count.preview ? asPlayer : tell)("POST", "stacks", count),
    ),
  );
  whenMeChanges(draw);
  subscribe(draw);
}
