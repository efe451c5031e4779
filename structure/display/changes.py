"""One-tap changes to the form: presets, switches and the fixes of warnings."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import time
from urllib.parse import urlencode

from django.utils.translation import gettext

from blindup.common import formats
from blindup.common.times_of_day import in_words
from structure.display.chips import chips_in_words
from structure.forms import PlanForm
from structure.page_form import PagePlanForm
from structure.planning.advice import PlanWarning, Sentence
from structure.planning.defaults import FOLLOW_THE_CASE, PRESETS
from structure.planning.plan import Plan
from structure.switches import flipped


@dataclass(frozen=True, slots=True)
class Change:
    """A link to the changed plan, and the same change as JSON for a script to make in place."""

    label: str
    query: str
    fields: str
    follows: str = ""


@dataclass(frozen=True, slots=True)
class Notice:
    code: str
    message: str
    hint: bool
    fix: Change | None


@dataclass(frozen=True, slots=True)
class Reading:
    """How a time of day was taken, and the way to take it otherwise."""

    words: str
    other: Change


def time_readings(form: PagePlanForm) -> dict[str, Reading]:
    def offer(label: str, name: str, value: time) -> Change:
        return change_of(form, label, form.changes_to_mean(name, value))

    found = {
        name: Reading(
            in_words(form.initial[name]),
            offer(gettext("Or %(time)s?") % {"time": in_words(other)}, name, other),
        )
        for name, other in form.other_readings.items()
    }
    if form.has_error("end", "next_day"):
        end = form.initial["end"]
        label = gettext("Play until %(time)s the next day") % {"time": f"{end:%H:%M}"}
        found["end"] = Reading("", offer(label, "end", end))
    return found


def presets(form: PlanForm) -> list[Change]:
    changes = []
    for preset in PRESETS:
        values = {**preset.values, "length": preset.minutes or ""}
        amounts = [name for name in FOLLOW_THE_CASE if values[name]]
        follows = [*amounts, "addon_minutes", *(["end"] if preset.minutes else [])]
        changes.append(change_of(form, gettext(preset.label), values, follows))
    return changes


def switch_change(form: PlanForm, switch: str, following: Collection[str]) -> Change:
    """Chips that are switched on follow the stack, but not a case, which might drop them again."""
    values = form.readable()
    changes = flipped(switch, values, following)
    follows = [name for name in FOLLOW_THE_CASE if changes.get(name) and not values["case"]]
    return change_of(form, "", changes, follows)


def notices(form: PlanForm, plan: Plan) -> list[Notice]:
    return [
        Notice(warning.code, message_of(warning), warning.hint, _fix(form, warning))
        for warning in plan.warnings
    ]


def message_of(warning: PlanWarning) -> str:
    return " ".join(map(_in_words, (Sentence(warning.text, warning.values), *warning.more)))


def _in_words(sentence: Sentence) -> str:
    values = {
        name: chips_in_words(value) if isinstance(value, tuple) else value
        for name, value in sentence.values.items()
    }
    return formats.sentence(sentence.text, values)


def _fix(form: PlanForm, warning: PlanWarning) -> Change | None:
    fix = warning.fix
    return change_of(form, formats.sentence(fix.text, fix.changes), fix.changes) if fix else None


def change_of(
    form: PlanForm, label: str, values: Mapping[str, object], follows: Sequence[str] = ()
) -> Change:
    """The fields in `follows` count as not typed afterwards. Those with no value are left out."""
    typed = {name: str(form.fields[name].prepare_value(value)) for name, value in values.items()}
    kept = {name: text for name, text in lasting_values(form).items() if name not in follows}
    return Change(label, urlencode(kept | typed), json.dumps(typed), ",".join(follows))


def lasting_values(form: PlanForm) -> dict[str, str]:
    """What a link to another page of the same plan has to say."""
    passing = form.left_open()
    return {name: text for name, text in form.typed().items() if name not in passing}
