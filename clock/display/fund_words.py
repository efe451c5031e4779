"""What a fund is called."""

from django.utils.translation import gettext as _

from clock.game.cash.funds import Fund


def fund_name(fund: Fund) -> str:
    usual = {
        "pool": _("Prize pool"),
        "bounties": _("Bounties"),
        "cut": _("Cut"),
        "kept_back": _("Kept back"),
    }
    return fund.name or usual[fund.kind]
