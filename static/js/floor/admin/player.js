// One player's sheet: their account, and all that can be done or put right for them alone.

import { all, element, onClick, one, reveal, setChildren, show } from "../../dom.js";
import { fillForm } from "../../game/admin/forms.js";
import { may } from "../../game/admin/rights.js";
import { closeDialog, openDialog } from "../../game/dialogs.js";
import { money, number } from "../../game/format.js";
import { current } from "../../game/store.js";
import { present } from "../../game/wording.js";
import { gettext } from "../../words.js";
import { nameOf } from "../players.js";
import { debtIn, standingOf } from "./accounts.js";
import { fetchFacts } from "./facts.js";
import { accountOf, freshAccounts, whenPlayersChange } from "./staff_details.js";
import { creditsKnockouts } from "./winners.js";

let shownId = 0;
/** The player and the version whose facts were last asked for. */
let listed = "";

/**
 * A game with no names lists no players, but its log and its accounts know them by number.
 * @param {number} id
 * @returns {Player | undefined}
 */
function playerWith(id) {
  const { players } = current().game;
  if (players) return players.find((player) => player.id === id);
  const account = accountOf(id);
  return account && { id, name: "", table: null, seat: null, place: account.place, knockouts: 0 };
}

/**
 * @param {Player} player
 * @param {import("./staff_details.js").Account} account
 */
function factsOf(player, account) {
  const { game } = current();
  const hasBounty = Number(game.terms.bounty);
  return [
    [gettext("Cash"), may("cash") ? debtIn(account, game.currency) || "–" : ""],
    [gettext("Own bounty"), hasBounty ? money(account.bounty, game.currency) : ""],
    [gettext("Bounties won"), hasBounty ? money(account.bounties_won, game.currency) : ""],
    [gettext("Knock-outs"), creditsKnockouts(game) ? number(player.knockouts) : ""],
  ].filter(([, fact]) => fact);
}

async function drawLines() {
  const wanted = `${shownId} ${current().game.version}`;
  if (wanted === listed || !may("amend")) return;
  listed = wanted;
  const lines = await fetchFacts(`player=${shownId}`);
  if (lines && wanted === listed) setChildren(one("#player-lines"), [lines]);
}

function draw() {
  const player = playerWith(shownId);
  if (!player) return closeDialog(one("#player"));
  drawLines();
  const { game } = current();
  const account = accountOf(player.id);
  const facts = account ? factsOf(player, account) : [];
  setChildren(
    one("#player-facts"),
    facts.map(([term, fact]) =>
      element("div", "", element("dt", "eyebrow", term), element("dd", "", fact)),
    ),
  );
  const debt = account && may("cash") ? debtIn(account, game.currency) : "";
  show({
    "player-name": nameOf(player),
    "player-where": present([
      standingOf(player, account),
      player.fixed && gettext("Seat fixed"),
    ]).join(" · "),
    "player-debt": debt,
  });
  for (const button of all("#player [data-correction]")) {
    button.hidden = !account || !account.corrections.includes(String(button.dataset.correction));
  }
  one("#fix-seat").dataset.fields = JSON.stringify({ player: player.id, fixed: !player.fixed });
  show({ "fix-seat": player.fixed ? gettext("Let them move") : gettext("Fix to this seat") });
  reveal({ "can-move": player.table && !player.place, "is-listed": game.players });
  one("#player details").hidden = !all("#player details button").some(({ hidden }) => !hidden);
}

/** @param {number} id */
async function open(id) {
  if (!playerWith(id)) await freshAccounts();
  const player = playerWith(id);
  if (!player) return;
  [shownId, listed] = [id, ""];
  setChildren(one("#player-lines"), []);
  for (const form of /** @type {HTMLFormElement[]} */ (all("form[data-for-player]"))) {
    fillForm(form, { name: player.name });
    /** @type {HTMLInputElement} */ (one('[name="player"]', form)).value = String(id);
  }
  for (const button of all("#player button[data-command]")) {
    button.dataset.fields = JSON.stringify({
      ...JSON.parse(button.dataset.fields || "{}"),
      player: id,
    });
  }
  /** @type {HTMLDetailsElement} */ (one("#player details")).open = Boolean(player.place);
  draw();
  openDialog("player");
}

export function setUpPlayer() {
  const sheet = one("#player");
  onClick("[data-player]", ({ dataset }) => open(Number(dataset.player)));
  for (const part of [sheet, ...all("form[data-for-player]")])
    part.addEventListener("sent", () => closeDialog(sheet));
  whenPlayersChange(() => sheet.hasAttribute("open") && draw());
}
