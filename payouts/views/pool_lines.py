"""The way from the takings to the pool, in words, for every page that shows it."""

from decimal import Decimal

from django.utils.translation import gettext as _

from payouts.rules.pool import PoolSteps


def pool_lines(
    steps: PoolSteps, cut_label: str = "", extras_cut_label: str = ""
) -> list[tuple[str, Decimal]]:
    """The takings, then each step that changes them, with a minus where it takes."""
    cause = f" ({cut_label})" if cut_label else ""
    extras_cause = f" ({extras_cut_label})" if extras_cut_label else cause
    changes = [
        (_("Bounties"), -steps.bounties),
        (_("Cut from each buy-in") + cause, -steps.entry_cut),
        (_("Cut of the buy-ins") + cause, -steps.buy_ins_cut),
        (_("Cut of rebuys and add-ons") + extras_cause, -steps.extras_cut),
        (_("Kept back"), -steps.kept_back),
        (_("Charges for the pool"), steps.charges),
        (_("Added money"), steps.added_money),
        (_("Made up to the guarantee"), steps.made_up),
    ]
    return [(_("Takings"), steps.takings), *(line for line in changes if line[1])]
