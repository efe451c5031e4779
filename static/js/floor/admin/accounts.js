// An account in words.

import { money } from "../../game/format.js";
import { fill, gettext, ngettext } from "../../words.js";
import { whereIs } from "../players.js";

/** @typedef {import("./staff_details.js").Account} Account */

/** @param {number} count */
export const rebuysIn = (count) =>
  count ? fill(ngettext("%(count)s rebuy", "%(count)s rebuys", count), { count }) : "";

/** @param {string} item a charge's name, or the optional bounty */
export const itemName = (item) => (item === "bounty" ? gettext("Bounty") : item);

/** @param {Pick<Account, "reentries" | "rebuys" | "addons" | "bonuses" | "charges">} account */
export const purchasesIn = ({ reentries, rebuys, addons, bonuses, charges }) =>
  [
    reentries
      ? fill(ngettext("%(count)s re-entry", "%(count)s re-entries", reentries), {
          count: reentries,
        })
      : "",
    rebuysIn(rebuys),
    addons
      ? fill(ngettext("%(count)s add-on", "%(count)s add-ons", addons), { count: addons })
      : "",
    bonuses
      ? fill(ngettext("%(count)s bonus", "%(count)s bonuses", bonuses), { count: bonuses })
      : "",
    ...Object.entries(charges || {}).map(([name, count]) =>
      count > 1 ? `${name} × ${count}` : name,
    ),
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
