"""From the text of a formula to a function of its variables. Nothing is passed to `eval`."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache, partial, reduce
from typing import Any

from lark import Token, Tree

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs.rules.formulas.functions import (
    FUNCTIONS,
    LARGEST_FIRST,
    OPERATORS,
    PREFIXES,
    SUMMARIES,
    ListTerm,
    Scope,
    Term,
    finite,
)
from clubs.rules.formulas.syntax import LONGEST_FORMULA, fault_at, parse, unexpected
from clubs.rules.formulas.variables import VARIABLES, YIELDING, mixes_place_and_player

__all__ = ["LONGEST_FORMULA", "Formula", "compile_formula", "unknown_names"]

_VARIABLES = {spelling.lower(): name for spelling, name in VARIABLES.items()}
_FUNCTIONS = {name.lower(): function for name, function in FUNCTIONS.items()}
CALLS = (*FUNCTIONS, *SUMMARIES, *LARGEST_FIRST, "assign")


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
    parts = parse(text).children
    statements = [part for part in parts if isinstance(part, Tree)]
    if not statements:
        raise Problem("empty", _("Write a formula, such as n - r + 1."))
    compiler = _Compiler(statements, is_from_sheet=isinstance(parts[0], Token))
    terms = compiler.terms(statements)
    return Formula(
        run=lambda scope: [term(scope) for term in terms][-1],
        names=frozenset(compiler.used),
        length=len(text),
        adds_up=compiler.assigned.isdisjoint(compiler.used) and all(map(_adds_up, statements)),
    )


def unknown_names(text: str, unrecorded: Collection[str]) -> list[str]:
    """As they are spelt: those that no night has, and those that this one lacks.

    >>> unknown_names('assign("a", 1); a + chipStack + Nb * nh + random()', ["nb"])
    ['chipStack', 'Nb', 'random']
    """
    known = {one.lower() for one, name in VARIABLES.items() if name not in unrecorded}
    calls, unknown = {name.lower() for name in CALLS}, dict[str, str]()
    for node in _inside_out(one for one in parse(text).children if isinstance(one, Tree)):
        name = str(node.children[0]) if isinstance(node.children[0], Token) else ""
        if node.data == "call" and name.lower() == "assign" and node.children[1:]:
            known.add(_quoted(node.children[1]).lower())
        elif node.data == "definition":
            known.add(name)
        elif name.lower() not in {"variable": known, "call": calls}.get(node.data, [name.lower()]):
            unknown.setdefault(name.lower(), name)
    return list(unknown.values())


class _Compiler:
    """Turns each node into a closure, by the method of its name."""

    def __init__(self, statements: Iterable[Any], *, is_from_sheet: bool) -> None:
        self.is_from_sheet = is_from_sheet
        self.used: set[str] = set()
        self.assigned: set[str] = set()
        self.built: dict[int, Term] = {}
        self.lists: dict[int, ListTerm] = {}
        # The nodes that assign, and so can be followed by another statement in brackets.
        self.assigning: set[int] = set()
        self.separator = ""
        for node in _inside_out(statements):
            called = _called(node)
            if called == "assign" or not self.assigning.isdisjoint(map(id, node.children)):
                self.assigning.add(id(node))
            if called in LARGEST_FIRST:
                self.lists[id(node)] = self._best(*node.children)
            elif node.data != "text":
                self.built[id(node)] = getattr(self, node.data)(*node.children)

    def term(self, node: Any) -> Term:
        if node.data == "text":
            text = _("Only the name in assign() stands in quotes.")
            raise fault_at(node.children[0], "text", text)
        if id(node) in self.lists:
            text = _("%(name)s() gives a list. Put it in sum(), average() or the like.")
            raise fault_at(node.children[0], "list", text, name=str(node.children[0]))
        return self.built[id(node)]

    def terms(self, nodes: Iterable[Any]) -> list[Term]:
        return list(map(self.term, nodes))

    def number(self, token: Token) -> Term:
        if math.isinf(value := float(token)):
            raise _failure(token, OverflowError())
        return lambda _scope: value

    def variable(self, token: Token) -> Term:
        name = _own_name(token)
        if name not in self.assigned:
            if token.lower() not in _VARIABLES:
                raise _unknown(token, [*VARIABLES, *(one.lstrip("=") for one in self.assigned)])
            name = _VARIABLES[token.lower()]
        self.used.add(name)
        # What is not recorded, or is assigned only in a branch that did not run, is 0.
        return lambda scope: scope.get(name, 0.0)

    def either(self, *nodes: Tree[Token]) -> Term:
        return _until(self.terms(nodes), decisive=True)

    def both(self, *nodes: Tree[Token]) -> Term:
        return _until(self.terms(nodes), decisive=False)

    def prefixed(self, *parts: Any) -> Term:
        prefix, term = _prefix(parts[:-1]), self.term(parts[-1])
        return lambda scope: prefix(term(scope))

    def power(self, *parts: Any) -> Term:
        """-2^2 is -4 and 2^3^2 is 512. A spreadsheet works from the left, and gets 4 and 64."""
        sign = next(part for part in parts if getattr(part, "type", "") == "RAISES")
        steps, waiting = [], list[Token]()
        for part in parts:
            if isinstance(part, Tree):
                steps.append((_prefix(waiting), self.term(part)))
                waiting = []
            elif part.type != "RAISES":
                waiting.append(part)

        def from_the_left(scope: Scope) -> float:
            return reduce(math.pow, [prefix(term(scope)) for prefix, term in steps])

        def from_the_right(scope: Scope) -> float:
            values, result = [(prefix, term(scope)) for prefix, term in steps], 1.0
            for prefix, value in reversed(values):
                result = prefix(math.pow(value, result))
            return result

        return _guarded(
            sign.update(value="pow"), from_the_left if self.is_from_sheet else from_the_right
        )

    def sequence(self, *parts: Any) -> Term:
        for node, sign in zip(parts[::2], parts[1::2], strict=False):
            if id(node) not in self.assigning:
                raise _misplaced(sign)
        terms = self.terms(parts[::2])
        return lambda scope: [term(scope) for term in terms][-1]

    def definition(self, name: Token, node: Tree[Token]) -> Term:
        return self._assignment(name, node)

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

    def call(self, name: Token, *parts: Any) -> Term:
        called, nodes = name.lower(), self._arguments(parts)
        if called == "assign":
            if len(nodes) != 2 or not _quoted(nodes[0]):
                text = _('assign() takes a name in quotes and a value, as in assign("bonus", 5).')
                raise fault_at(name, "arguments", text)
            return self._assignment(_quoted(nodes[0]), nodes[1])
        if called in SUMMARIES:
            _check_count(name, nodes, 1, None)
            return self._summary(name, nodes)
        if called == "log" and self.is_from_sheet and len(nodes) == 1:
            called = "log10"
        if not (function := _FUNCTIONS.get(called)):
            raise _unknown(name, CALLS)
        _check_count(name, nodes, function.least, function.most)
        return _guarded(name, partial(function.run, self.terms(nodes)))

    def _arguments(self, parts: Sequence[Any]) -> list[Any]:
        """Semicolons may part them, but not along with commas, which would be decimal ones."""
        nodes, first = [], 0
        for at in range(0, len(parts), 2):
            if sign := parts[at + 1] if at + 1 < len(parts) else None:
                if sign.type == "THEN" and id(parts[at]) in self.assigning:
                    continue
                if sign == "\n":
                    raise _misplaced(sign)
                if sign != (self.separator or sign):
                    text = _("Part values with commas only, and write decimals with a point.")
                    raise fault_at(sign, "separators", text)
                self.separator = sign
            if at > first:
                # The last of these statements stands for them all.
                self.built[id(parts[at])] = self.sequence(*parts[first : at + 1])
            nodes.append(parts[at])
            first = at + 2
        return nodes

    def _summary(self, name: Token, nodes: Sequence[Any]) -> Term:
        work = SUMMARIES[name.lower()]
        terms = [self.lists.get(id(node)) or self.term(node) for node in nodes]

        def run(scope: Scope) -> float:
            values: list[float] = []
            for term in terms:
                values += value if isinstance(value := term(scope), list) else [value]
            return finite(work(values))

        return _guarded(name, run)

    def _best(self, name: Any, *parts: Any) -> ListTerm:
        _check_count(name, nodes := self._arguments(parts), 2, None)
        (count, *terms), largest_first = self.terms(nodes), LARGEST_FIRST[name.lower()]

        def run(scope: Scope) -> list[float]:
            most = max(0, int(count(scope)))
            return sorted((term(scope) for term in terms), reverse=largest_first)[:most]

        return run

    def _assignment(self, spelling: str, node: Tree[Token]) -> Term:
        name, term = _own_name(spelling), self.term(node)
        self.assigned.add(name)

        def run(scope: Scope) -> float:
            scope[name] = value = term(scope)
            return value

        return run


def _called(node: Tree[Token]) -> str:
    return str(node.children[0]).lower() if node.data == "call" else ""


def _quoted(node: Any) -> str:
    return str(node.children[0])[1:-1].strip() if node.data == "text" else ""


def _misplaced(sign: Token) -> Problem:
    return (
        unexpected(sign, ";")
        if sign == ";"
        else fault_at(sign, "cut_short", _("A comma or an operator is missing here."))
    )


def _check_count(name: Token, nodes: Sequence[Any], least: int, most: int | None) -> None:
    if len(nodes) < least:
        text = _("%(name)s() needs more values: at least %(least)s.")
        raise fault_at(name, "arguments", text, name=str(name), least=least)
    if most is not None and len(nodes) > most:
        text = _("%(name)s() has too many values: it takes at most %(most)s.")
        raise fault_at(name, "arguments", text, name=str(name), most=most)


def _guarded(token: Token, term: Term) -> Term:
    def run(scope: Scope) -> float:
        try:
            return term(scope)
        except Problem:
            raise
        except (ArithmeticError, ValueError) as error:
            raise _failure(token, error) from None

    return run


def _prefix(tokens: Sequence[Token]) -> Callable[[float], float]:
    prefixes = [PREFIXES[token.lower()] for token in reversed(tokens)]

    def run(value: float) -> float:
        for prefix in prefixes:
            value = prefix(value)
        return float(value)

    return run


def _inside_out(statements: Iterable[Any]) -> list[Tree[Token]]:
    """Each node after its parts, in the order of the text. Recursion would run out of stack."""
    waiting, nodes = list(statements), []
    while waiting:
        nodes.append(node := waiting.pop())
        waiting += [child for child in node.children if isinstance(child, Tree)]
    return nodes[::-1]


def _adds_up(node: Any) -> bool:
    if node.data == "definition":
        return _adds_up(node.children[1])
    if node.data == "total":
        return all(map(_adds_up, node.children[::2]))
    names = (str(one.children[0]) for one in _inside_out([node]) if one.data == "variable")
    return not mixes_place_and_player({_VARIABLES.get(name.lower(), name) for name in names})


def _until(terms: list[Term], *, decisive: bool) -> Term:
    def run(scope: Scope) -> float:
        for term in terms:
            if bool(term(scope)) == decisive:
                return float(decisive)
        return float(not decisive)

    return run


def _own_name(spelling: str) -> str:
    """Where an assigned value is kept. The mark sets it apart from any built-in variable."""
    name = _VARIABLES.get(spelling.lower())
    return name if name and name not in YIELDING else f"={spelling.lower()}"


def _unknown(token: Token, names: Iterable[str]) -> Problem:
    known = {name.lower(): name for name in names}
    typed = token[:40]
    if typed.lower() in map(str.lower, CALLS):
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
