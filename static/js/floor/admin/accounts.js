// An account in words.

import { money } from "../../game/format.js";
import { fill, gettext, ngettext } from "../../words.js";
import { whereIs } from "../players.js";

/** @typedef {import("./staff_details.js").Account} Account */

/** @param {number} count */
export const rebuysIn = (count) =>
  count ? fill(ngettext("%(count)s rebuy", "%(count)s rebuys", count), { count }) : "";

/** @param {Pick<Account, "rebuys" | "addons" | "bonuses">} account */
export const purchasesIn = ({ rebuys, addons, bonuses }) =>
  [
    rebuysIn(rebuys),
    addons
      ? fill(ngettext("%(count)s add-on", "%(count)s add-ons", addons), { count: addons })
      : "",
    bonuses
      ? fill(ngettext("%(count)s bonus", "%(count)s bonuses", bonuses), { count: bonuses })
      : "",
  ].filter(Boolean);

/**
 * A player's seat, or how they finished.
 * @param {Player} player
 * @param {Account} [account]
 */
export const standingOf = (player, account) =>
  account && account.is_disqualified
    ? `${whereIs(player)} · ${gettext("Disqualified")}`
    : whereIs(player);

/**
 * @param {Account} account
 * @param {string} currency
 */
export function debtIn({ owes, paid }, currency) {
  const amount = money(owes.replace("-", ""), currency);
  if (Number(owes) > 0) return fill(gettext("Owes %(amount)s"), { amount });
  if (Number(owes) < 0) return fill(gettext("Is owed %(amount)s"), { amount });
  return Number(paid) ? gettext("Paid") : "";
}
