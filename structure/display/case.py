"""The "My chip case" part of the form."""

import json
from dataclasses import dataclass

from django.utils.translation import gettext, ngettext, pgettext

from blindup.common.formats import listing, number, sentence
from blindup.common.problems import Problem, gettext_noop
from structure.display.changes import Change, change_of
from structure.forms import PlanForm
from structure.planning.chip_case.notation import (
    COLOURS,
    MOST_VALUES,
    USUAL_CASES,
    TypedChips,
    read_case,
    read_colour,
    split_case,
    with_values,
)
from structure.planning.chips import colour_of
from structure.planning.plan import Plan
from structure.planning.rows import levels_in


@dataclass(frozen=True, slots=True)
class CaseFold:
    summary: str
    is_short: bool
    changes: list[Change]
    colours: list[tuple[str, str]]
    # JSON for the script that lays the field out as rows: its text, and how that was read.
    reading: str
    most_rows: int = MOST_VALUES
    # The night that is played with the case, and the values proposed for unmarked chips.
    outcome: str = ""


def case_fold(form: PlanForm, plan: Plan | None) -> CaseFold:
    text = form.typed()["case"]
    rows = _rows(text)
    changes = [_usual_set(form, players) for players in USUAL_CASES]
    if text:
        changes.append(change_of(form, gettext("Empty the case"), {"case": ""}))
    is_short = plan is not None and any(each.code == "chips_short" for each in plan.warnings)
    return CaseFold(
        summary=_summary(form, is_short=is_short),
        is_short=is_short,
        changes=changes,
        colours=[(name, gettext(name)) for name in COLOURS],
        reading=json.dumps({"text": text, "rows": rows}),
        outcome=_outcome(plan, rows or []) if plan and plan.settings.case else "",
    )


def _outcome(plan: Plan, rows: list[dict[str, str]]) -> str:
    settings, first = plan.settings, levels_in(plan.structure.rows)[0]
    figures = {"stack": settings.stack, "small": first.small, "big": first.big}
    said = [
        sentence(
            gettext_noop("Stacks of %(stack)s, with blinds from %(small)s / %(big)s."), figures
        )
    ]
    if proposed := [row["proposed"] for row in rows if row["proposed"]]:
        values = listing(proposed)
        said.append(gettext("The unmarked chips count as %(values)s.") % {"values": values})
    return " ".join(said)


def _summary(form: PlanForm, *, is_short: bool) -> str:
    if form["case"].errors:
        return gettext("Needs correcting")
    count = sum(chips.count for chips in form.cleaned_data["case"])
    if not count:
        return pgettext("chip case", "Not entered")
    if is_short:
        text = ngettext("%(count)s chip, too few", "%(count)s chips, too few", count)
    else:
        text = ngettext("%(count)s chip", "%(count)s chips", count)
    return text % {"count": number(count)}


def _usual_set(form: PlanForm, players: int) -> Change:
    """The blinds start in the set's smallest chip, unless the amounts cannot be paid in it."""
    chip = read_case(split_case(USUAL_CASES[players]))[0].value
    pays = form.cleaned_data.get("smallest_chip", 1) % chip == 0
    values = {
        "case": USUAL_CASES[players],
        "smallest_chip": chip if pays else form.typed()["smallest_chip"],
    }
    label = ngettext("Usual set for %(count)d player", "Usual set for %(count)d players", players)
    return change_of(form, label % {"count": players}, values, ["smallest_chip"])


def _rows(text: str) -> list[dict[str, str]] | None:
    try:
        typed = split_case(text)
        return list(map(_row, typed, with_values(typed)))
    except Problem:
        return None


def _row(typed: TypedChips, valued: TypedChips) -> dict[str, str]:
    """An unmarked chip's value stays empty, with the planner's proposal beside it."""
    value = "" if typed.is_unmarked else typed.value
    row = {
        "value": value,
        "proposed": "",
        "count": typed.number,
        "colour": typed.colour,
        "fill": "none",
    }
    try:
        case, code = read_case([valued]), read_colour(typed.colour)
    except Problem:
        return row
    row["colour"] = next((name for name in COLOURS if COLOURS[name] == code), code)
    for chips in case:
        row["proposed" if typed.is_unmarked else "value"] = number(chips.value)
        row["fill"] = colour_of(chips.value, case)
    return row
