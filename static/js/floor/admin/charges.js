// Re-entries, and what is sold by name: optional charges and an optional bounty.

import { all, element, input, one, setChildren } from "../../dom.js";
import { beforeCommand } from "../../game/admin/controls.js";
import { fillForm } from "../../game/admin/forms.js";
import { money, typedMoney } from "../../game/format.js";
import { current } from "../../game/store.js";
import { gettext } from "../../words.js";
import { pick, playerChoice } from "../picker.js";
import { byName, playersOut, stillIn } from "../players.js";
import { itemName } from "./accounts.js";
import { accountOf, freshAccounts } from "./staff_details.js";

/** @typedef {{name: string, price: string, with: string, needsStack: boolean}} Offer */

/** @param {Terms} terms @returns {Offer[]} */
export function offersIn({ charges, bounty, bounty_optional }) {
  const offers = charges
    .filter((charge) => charge.optional || charge.with === "none")
    .map((charge) => ({ ...charge, needsStack: charge.chips > 0 }));
  const onHead = { name: "bounty", price: bounty, with: "entry", needsStack: true };
  return bounty_optional && Number(bounty) ? [onHead, ...offers] : offers;
}

/** @param {Offer} offer */
const offerChoice = (offer) => ({
  value: offer,
  label: itemName(offer.name),
  note: money(offer.price, current().game.currency),
});

/** @param {Command} command */
async function reenter(command) {
  const { game } = current();
  const out = playersOut(game).filter(({ id }) => !(accountOf(id) || {}).is_disqualified);
  const choices = out.map((player) => ({ ...playerChoice(player), quiet: false }));
  const who = game.players
    ? await pick({ title: gettext("Who enters again?"), choices })
    : { values: [] };
  const offers = offersIn(game.terms).filter((offer) => offer.with === "entry");
  if (!who || !offers.length) return who && { ...command, player: who.values[0] };
  const taken = await pick({
    title: gettext("What do they take with it?"),
    choices: offers.map(offerChoice),
    several:
      offers.length > 1
        ? { label: gettext("Several"), hint: "", ends: [gettext("Record the re-entry")] }
        : undefined,
    nobody: gettext("Nothing more"),
  });
  return taken && { ...command, player: who.values[0], take: taken.values.map(({ name }) => name) };
}

/** @param {Offer} offer @param {Player} player */
function buyerChoice(offer, player) {
  const account = accountOf(player.id);
  const hasHad =
    account && (offer.name === "bounty" ? account.holds_bounty : account.charges[offer.name]);
  return hasHad
    ? { ...playerChoice(player), note: gettext("Has had it"), quiet: true }
    : playerChoice(player);
}

/** @param {Command} command */
async function buy(command) {
  const { game } = current();
  const offers = offersIn(game.terms);
  const what = await pick({ title: gettext("What is sold?"), choices: offers.map(offerChoice) });
  if (!what || !game.players) return what && { ...command, item: what.values[0].name };
  const [offer] = what.values;
  const players = [...byName(stillIn(game)), ...(offer.needsStack ? [] : playersOut(game))];
  const who = await pick({
    title: gettext("Who buys it?"),
    hint: itemName(offer.name),
    choices: players.map((player) => buyerChoice(offer, player)),
    several: {
      label: gettext("Several players"),
      hint: gettext("Tap each player, or tap Everyone and then the exceptions."),
      ends: [gettext("Record the purchases")],
      anyNumber: true,
    },
  });
  return who && { ...command, item: offer.name, players: who.values };
}

/** A tick for each offer, in the dialog of a late entry. */
export function drawTicks() {
  const offers = offersIn(current().game.terms).filter((offer) => offer.with !== "rebuy");
  const ticks = offers.map(offerChoice).map(({ value, label, note }) => {
    const tick = Object.assign(element("input", ""), { type: "checkbox", value: value.name });
    const words = element("bdi", "", `${label} · ${note}`);
    return element("div", "field field--check", element("label", "", tick, " ", words));
  });
  setChildren(one("#entry-offers"), ticks);
  noteTicks();
}

function noteTicks() {
  const ticked = /** @type {HTMLInputElement[]} */ (all("#entry-offers :checked"));
  input("#entry-take").value = ticked.map(({ value }) => value).join("\n");
}

/** @param {HTMLFormElement} form */
async function fillEntry(form) {
  await freshAccounts();
  const account = accountOf(
    Number(/** @type {HTMLInputElement} */ (one("[name=player]", form)).value),
  );
  if (!account) return;
  const { terms } = current().game;
  fillForm(form, {
    price: typedMoney(account.own_price || terms.buy_in),
    chips: account.own_chips || terms.stack,
    guest: account.is_guest,
  });
}

export function setUpSales() {
  beforeCommand("reenter", reenter);
  beforeCommand("buy", buy);
  one("#entry-offers").addEventListener("change", noteTicks);
  for (const dialog of all("#own-entry")) {
    const form = /** @type {HTMLFormElement} */ (one("form", dialog));
    dialog.addEventListener("opening", () => fillEntry(form));
  }
}
