"""From the text of a formula to a function of its variables. Nothing is passed to `eval`."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial, reduce
from typing import Any

from lark import Token, Tree

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs.rules.formulas.faults import check_count, failure, guarded, misplaced, unknown
from clubs.rules.formulas.functions import (
    CALLS,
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
from clubs.rules.formulas.syntax import (
    LONGEST_FORMULA,
    fault_at,
    inside_out,
    name_called,
    parse,
    quoted,
)
from clubs.rules.formulas.variables import VARIABLES, YIELDING, mixes_place_and_player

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
        for node in inside_out(statements):
            called = name_called(node)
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
            raise failure(token, OverflowError())
        return lambda _scope: value

    def variable(self, token: Token) -> Term:
        name = _own_name(token)
        if name not in self.assigned:
            if token.lower() not in _VARIABLES:
                raise unknown(token, [*VARIABLES, *(one.lstrip("=") for one in self.assigned)])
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
            result = 1.0
            for prefix, term in reversed(steps):
                result = prefix(math.pow(term(scope), result))
            return result

        return guarded(
            sign.update(value="pow"), from_the_left if self.is_from_sheet else from_the_right
        )

    def sequence(self, *parts: Any) -> Term:
        for node, sign in zip(parts[::2], parts[1::2], strict=False):
            if id(node) not in self.assigning:
                raise misplaced(sign)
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
                    raise failure(sign, error) from None
            return value

        return run

    equality = order = total = product = chain

    def call(self, name: Token, *parts: Any) -> Term:
        called, nodes = name.lower(), self._arguments(parts)
        if called == "assign":
            if len(nodes) != 2 or not quoted(nodes[0]):
                text = _('assign() takes a name in quotes and a value, as in assign("bonus", 5).')
                raise fault_at(name, "arguments", text)
            return self._assignment(quoted(nodes[0]), nodes[1])
        if called in SUMMARIES:
            check_count(name, nodes, 1, None)
            return self._summary(name, nodes)
        if called == "log" and self.is_from_sheet and len(nodes) == 1:
            called = "log10"
        if not (function := _FUNCTIONS.get(called)):
            raise unknown(name, CALLS)
        check_count(name, nodes, function.least, function.most)
        return guarded(name, partial(function.run, self.terms(nodes)))

    def _arguments(self, parts: Sequence[Any]) -> list[Any]:
        """Semicolons may part them, but not along with commas, which would be decimal ones."""
        nodes, first = [], 0
        for at in range(0, len(parts), 2):
            if sign := parts[at + 1] if at + 1 < len(parts) else None:
                if sign.type == "THEN" and id(parts[at]) in self.assigning:
                    continue
                if sign == "\n":
                    raise misplaced(sign)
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

        return guarded(name, run)

    def _best(self, name: Any, *parts: Any) -> ListTerm:
        check_count(name, nodes := self._arguments(parts), 2, None)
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


def _prefix(tokens: Sequence[Token]) -> Callable[[float], float]:
    prefixes = [PREFIXES[token.lower()] for token in reversed(tokens)]

    def run(value: float) -> float:
        for prefix in prefixes:
            value = prefix(value)
        return float(value)

    return run if prefixes else float


def _adds_up(node: Any) -> bool:
    if node.data == "definition":
        return _adds_up(node.children[1])
    if node.data == "total":
        return all(map(_adds_up, node.children[::2]))
    names = (str(one.children[0]) for one in inside_out([node]) if one.data == "variable")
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
    # In stored formulas, to assign `buyins` or `n` is to assign both.
    name = "n" if spelling.lower() == "buyins" else _VARIABLES.get(spelling.lower())
    return name if name and name not in YIELDING else f"={spelling.lower()}"
