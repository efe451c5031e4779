"""A night's own formula may use names whose values nobody can know. The secretary is asked."""

from contextlib import suppress

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs.importing.readers.found import FoundNight
from clubs.rules.formulas.parsing import compile_formula
from clubs.rules.formulas.unknown import unknown_names
from clubs.rules.formulas.variables import unrecorded
from clubs.rules.nights import Night


def names_lacking(night: Night) -> tuple[str, ...]:
    """A formula that cannot be read at all marks its night instead."""
    with suppress(Problem):
        return tuple(unknown_names(night.formula, unrecorded(night.figures)))
    return ()


def listed(found: FoundNight) -> str:
    return ", ".join(name[:40] for name in found.unknown_names[:5])


def with_zeros(found: FoundNight) -> str | None:
    """Its formula, after lines that make those names 0. None if that will not do, as for a call."""
    text = "".join(f'assign("{name}", 0)\n' for name in found.unknown_names) + found.night.formula
    with suppress(Problem):
        compile_formula(text)
        return text
    return None


def answered(found: FoundNight, answer: str | None) -> FoundNight:
    if not found.unknown_names:
        return found
    if answer == "season":
        return found.changed(keeps_points=False)
    if answer == "zero" and (formula := with_zeros(found)):
        return found.changed(formula=formula)
    text = _("Its formula uses %(names)s, which Blind Up cannot know. Say how to score it.")
    raise Problem("unknown_names", text, names=listed(found))
