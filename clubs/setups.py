"""A set-up is the planner's query string, without what belongs to one evening."""

from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from django.db.models import F

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs import limits
from clubs.models import Club, SetUp
from payouts.charges_field import ChargeRows
from structure.page_form import PagePlanForm
from structure.plan_fields import LISTS

_NEVER_KEPT = ("date", "tz", "names", "currency")


def latest_first(club: Club) -> list[SetUp]:
    return list(club.setups.defer("look").order_by(F("used_at").desc(nulls_last=True), "-pk"))


def fields_of(query: str) -> dict[str, str]:
    """A field that is repeated, as a list may be, becomes its lines."""
    given: dict[str, list[str]] = {}
    pairs = parse_qsl(query, keep_blank_values=True)
    for name, text in pairs:
        if name in PagePlanForm.base_fields and name not in _NEVER_KEPT:
            given.setdefault(name, []).append(text)
    kept = {name: "\n".join(texts) if name in LISTS else texts[-1] for name, texts in given.items()}
    if "charges" in kept:
        kept["charges"] = ChargeRows().value_from_datadict(dict(pairs), {}, "charges")
    return kept


def has_unasked_cut(setup: SetUp) -> bool:
    fields = fields_of(setup.query)
    cuts = (fields.get(name, "") for name in ("cut_per_entry", "cut_percent", "extras_cut_percent"))
    return "cut_to" not in fields and any(set(cut) & set("123456789") for cut in cuts)


def keep(club: Club, name: str, fields: Mapping[str, str], edited: SetUp | None = None) -> SetUp:
    """Call it inside `changing`. It replaces `edited`, or else one of the same name.

    The TV's look stays, and so does an edited one's answer about the cut.
    """
    setup = club.setups.filter(name=name).first()
    if edited and setup not in (None, edited):
        raise Problem("name_taken", _("Another set-up has this name."))
    if edited and (setup := club.setups.filter(pk=edited.pk).first()):
        setup.name = name
        if "cut_to" in fields_of(setup.query):
            fields = {"cut_to": "season", **fields}
    if setup is None and club.setups.count() >= limits.MOST_SETUPS:
        text = _("A club has at most %(most)s set-ups.")
        raise Problem("club_full", text, most=limits.MOST_SETUPS)
    setup = setup or SetUp(club=club, name=name)
    setup.query = urlencode(fields)
    setup.save()
    return setup


def plan_form(
    club: Club, setup: SetUp | None, players: int | None = None, tz: str = ""
) -> PagePlanForm:
    """The set-up for tonight. Shares for more places than there are players give way."""
    fields: dict[str, object] = {**fields_of(setup.query if setup else ""), "tz": tz}
    if players:
        fields["players"] = players
    form = PagePlanForm(fields, currency=club.currency)
    if form.has_error("shares"):
        form = PagePlanForm(fields | {"shares": None, "places": None}, currency=club.currency)
    return form
