"""From the text of a formula to a function of its variables. Nothing is passed to `eval`."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from lark import Token, Tree

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs.rules.formulas.functions import FUNCTIONS, OPERATORS, PREFIXES, Scope, Term, finite
from clubs.rules.formulas.syntax import LONGEST_FORMULA, fault_at, parse
from clubs.rules.formulas.variables import VARIABLES, mixes_place_and_player

__all__ = ["LONGEST_FORMULA", "Formula", "compile_formula"]

_VARIABLES = {spelling.lower(): name for spelling, name in VARIABLES.items()}
_FUNCTIONS = {name.lower(): function for name, function in FUNCTIONS.items()}


@dataclass(frozen=True)
class Formula:
    run: Term
    """Raises a `Problem` that says where the arithmetic failed."""
    names: frozenset[str]
    length: int
    adds_up: bool
    """Whether it only adds what the place earns to what the player does, as r + 2 * nh."""


@lru_cache(maxsize=64)
def compile_formula(text: str) -> Formula:
    """
    >>> compile_formula('assign("beaten", N - r); max(1, beaten)').run({"n": 9.0, "rank": 2.0})
    7.0
    """
    statements = parse(text).children
    if not statements:
        raise Problem("empty", _("Write a formula, such as n - r + 1."))
    compiler = _Compiler(statements)
    terms = compiler.terms(statements)
    return Formula(
        run=lambda scope: [term(scope) for term in terms][-1],
        names=frozenset(compiler.used),
        length=len(text),
        adds_up=not compiler.assigned and all(map(_adds_up, statements)),
    )


class _Compiler:
    """Turns each node into a closure, by the method of its name."""

    def __init__(self, statements: Iterable[Any]) -> None:
        self.used: set[str] = set()
        self.assigned: set[str] = set()
        self.built: dict[int, Term] = {}
        for node in _inside_out(statements):
            if node.data != "text":
                self.built[id(node)] = getattr(self, node.data)(*node.children)

    def term(self, node: Any) -> Term:
        if node.data == "text":
            text = _("Only the name in assign() stands in quotes.")
            raise fault_at(node.children[0], "text", text)
        return self.built[id(node)]

    def terms(self, nodes: Iterable[Any]) -> list[Term]:
        return list(map(self.term, nodes))

    def number(self, token: Token) -> Term:
        if math.isinf(value := float(token)):
            raise _failure(token, OverflowError())
        return lambda _scope: value

    def variable(self, token: Token) -> Term:
        name = _variable_name(token)
        if token.lower() not in _VARIABLES and name not in self.assigned:
            raise _unknown(token, [*VARIABLES, *self.assigned])
        self.used.add(name)
        # A name that is assigned only in a branch that did not run is 0.
        return lambda scope: scope.get(name, 0.0)

    def either(self, *nodes: Tree[Token]) -> Term:
        return _until(self.terms(nodes), decisive=True)

    def both(self, *nodes: Tree[Token]) -> Term:
        return _until(self.terms(nodes), decisive=False)

    def prefixed(self, *parts: Any) -> Term:
        prefixes = [PREFIXES[token.lower()] for token in reversed(parts[:-1])]
        term = self.term(parts[-1])

        def run(scope: Scope) -> float:
            value = term(scope)
            for prefix in prefixes:
                value = prefix(value)
            return float(value)

        return run

    def chain(self, *parts: Any) -> Term:
        first, *others = self.terms(parts[::2])
        signs = parts[1::2]
        steps = [(s, OPERATORS[s.lower()], term) for s, term in zip(signs, others, strict=True)]

        def run(scope: Scope) -> float:
            value = first(scope)
            for sign, operate, term in steps:
                try:
                    value = finite(operate(value, term(scope)))
                except ArithmeticError as error:
                    raise _failure(sign, error) from None
            return value

        return run

    equality = order = total = product = chain

    def call(self, name: Token, *nodes: Tree[Token]) -> Term:
        if name.lower() == "assign":
            return self._assignment(name, nodes)
        if not (function := _FUNCTIONS.get(name.lower())):
            raise _unknown(name, [*FUNCTIONS, "assign"])
        if len(nodes) < function.least:
            text = _("%(name)s() needs more values: at least %(least)s.")
            raise fault_at(name, "arguments", text, name=str(name), least=function.least)
        if function.most is not None and len(nodes) > function.most:
            text = _("%(name)s() has too many values: it takes at most %(most)s.")
            raise fault_at(name, "arguments", text, name=str(name), most=function.most)
        terms = self.terms(nodes)

        def run(scope: Scope) -> float:
            try:
                return function.run(terms, scope)
            except Problem:
                raise
            except (ArithmeticError, ValueError) as error:
                raise _failure(name, error) from None

        return run

    def _assignment(self, call: Token, nodes: tuple[Tree[Token], ...]) -> Term:
        if len(nodes) != 2 or nodes[0].data != "text":
            text = _('assign() takes a name in quotes and a value, as in assign("bonus", 5).')
            raise fault_at(call, "arguments", text)
        name = _variable_name(str(nodes[0].children[0])[1:-1].strip())
        self.assigned.add(name)
        term = self.term(nodes[1])

        def run(scope: Scope) -> float:
            scope[name] = value = term(scope)
            return value

        return run


def _inside_out(statements: Iterable[Any]) -> list[Tree[Token]]:
    """Each node after its parts, in the order of the text. Recursion would run out of stack."""
    waiting, nodes = list(statements), []
    while waiting:
        nodes.append(node := waiting.pop())
        waiting += [child for child in node.children if isinstance(child, Tree)]
    return nodes[::-1]


def _adds_up(node: Any) -> bool:
    if node.data == "total":
        return all(map(_adds_up, node.children[::2]))
    names = (str(one.children[0]) for one in _inside_out([node]) if one.data == "variable")
    return not mixes_place_and_player(set(map(_variable_name, names)))


def _until(terms: list[Term], *, decisive: bool) -> Term:
    def run(scope: Scope) -> float:
        for term in terms:
            if bool(term(scope)) == decisive:
                return float(decisive)
        return float(not decisive)

    return run


def _variable_name(spelling: str) -> str:
    return _VARIABLES.get(spelling.lower(), spelling.lower())


def _unknown(token: Token, names: Iterable[str]) -> Problem:
    known = {name.lower(): name for name in names}
    typed = token[:40]
    if typed.lower() in _FUNCTIONS:
        text = _("%(name)s needs its values in brackets.")
        return fault_at(token, "unknown_name", text, name=typed)
    if nearest := get_close_matches(typed.lower(), known, n=1, cutoff=0.5):
        text = _("“%(name)s” is not known. Did you mean %(nearest)s?")
        return fault_at(token, "unknown_name", text, name=typed, nearest=known[nearest[0]])
    return fault_at(token, "unknown_name", _("“%(name)s” is not known."), name=typed)


def _failure(token: Token, error: Exception) -> Problem:
    if isinstance(error, ZeroDivisionError):
        return fault_at(token, "division_by_zero", _("This divides by zero."))
    if isinstance(error, OverflowError):
        return fault_at(token, "overflow", _("This gives a number that is too large."))
    text = _("%(name)s() has no answer for the value that it was given.")
    return fault_at(token, "no_answer", text, name=str(token))
