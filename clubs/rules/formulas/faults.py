"""What is said of a formula that parses, but cannot be compiled or run."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any

from lark import Token

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs.rules.formulas.functions import CALLS, Scope, Term
from clubs.rules.formulas.syntax import fault_at, unexpected


def misplaced(sign: Token) -> Problem:
    return (
        unexpected(sign, ";")
        if sign == ";"
        else fault_at(sign, "cut_short", _("A comma or an operator is missing here."))
    )


def check_count(name: Token, nodes: Sequence[Any], least: int, most: int | None) -> None:
    if len(nodes) < least:
        text = _("%(name)s() needs more values: at least %(least)s.")
        raise fault_at(name, "arguments", text, name=str(name), least=least)
    if most is not None and len(nodes) > most:
        text = _("%(name)s() has too many values: it takes at most %(most)s.")
        raise fault_at(name, "arguments", text, name=str(name), most=most)


def guarded(token: Token, term: Term) -> Term:
    def run(scope: Scope) -> float:
        try:
            return term(scope)
        except Problem:
            raise
        except (ArithmeticError, ValueError) as error:
            raise failure(token, error) from None

    return run


def unknown(token: Token, names: Iterable[str]) -> Problem:
    known = {name.lower(): name for name in names}
    typed = token[:40]
    if typed.lower() in map(str.lower, CALLS):
        text = _("%(name)s needs its values in brackets.")
        return fault_at(token, "unknown_name", text, name=typed)
    if nearest := get_close_matches(typed.lower(), known, n=1, cutoff=0.5):
        text = _("“%(name)s” is not known. Did you mean %(nearest)s?")
        return fault_at(token, "unknown_name", text, name=typed, nearest=known[nearest[0]])
    return fault_at(token, "unknown_name", _("“%(name)s” is not known."), name=typed)


def failure(token: Token, error: Exception) -> Problem:
    if isinstance(error, ZeroDivisionError):
        return fault_at(token, "division_by_zero", _("This divides by zero."))
    if isinstance(error, OverflowError):
        return fault_at(token, "overflow", _("This gives a number that is too large."))
    text = _("%(name)s() has no answer for the value that it was given.")
    return fault_at(token, "no_answer", text, name=str(token))
