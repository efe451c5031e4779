"""What a formula's operators and functions do.

Every value is a float, so each step takes the same short time whatever its size.
"""

import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass

# The values of the variables, by name. `assign` writes to it.
Scope = dict[str, float]
Term = Callable[[Scope], float]
ListTerm = Callable[[Scope], list[float]]

MOST_DECIMALS = 15

OPERATORS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": lambda left, right: math.copysign(abs(left) % abs(right), left),
    "=": operator.eq,
    "==": operator.eq,
    "is": operator.eq,
    "!=": operator.ne,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
PREFIXES: dict[str, Callable[[float], float]] = {
    "+": operator.pos,
    "-": operator.neg,
    "!": operator.not_,
    "not": operator.not_,
}


@dataclass(frozen=True)
class Function:
    least: int
    most: int | None
    run: Callable[[Sequence[Term], Scope], float]


def finite(value: float) -> float:
    if not math.isfinite(value):
        raise OverflowError
    return float(value)


def _plain(least: int, most: int | None, work: Callable[..., float]) -> Function:
    """A function that needs the value of each of its arguments."""
    return Function(least, most, lambda terms, scope: finite(work(*[t(scope) for t in terms])))


def _if(terms: Sequence[Term], scope: Scope) -> float:
    if terms[0](scope):
        return terms[1](scope)
    return terms[2](scope) if terms[2:] else 0.0


def _switch(terms: Sequence[Term], scope: Scope) -> float:
    value = terms[0](scope)
    for case, result in zip(terms[1::2], terms[2::2], strict=False):
        if case(scope) == value:
            return result(scope)
    return 0.0 if len(terms) % 2 else terms[-1](scope)


def _lswitch(terms: Sequence[Term], scope: Scope) -> float:
    index = terms[0](scope)
    return terms[int(index) if index.is_integer() and 0 < index < len(terms) else -1](scope)


def _tidied(value: float) -> float:
    """Without the dust of binary fractions, by which 1.005 × 100 falls short of 100.5."""
    return float(f"{value:.15g}")


def _half_up(value: float) -> int:
    return math.floor(value + 0.5)


def _round(value: float, decimals: float = 0) -> float:
    if not decimals:
        return _half_up(value)
    scale = math.pow(10, min(int(decimals), MOST_DECIMALS))
    return _half_up(_tidied(value * scale)) / scale


def _to_multiple(whole: Callable[[float], int]) -> Function:
    return _plain(1, 2, lambda value, step=1: _tidied(whole(_tidied(value / step)) * step))


def _away_from_zero(whole: Callable[[float], int]) -> Function:
    def work(value: float, decimals: float = 0) -> float:
        scale = math.pow(10, min(int(decimals), MOST_DECIMALS))
        return math.copysign(whole(_tidied(abs(value) * scale)) / scale, value)

    return _plain(1, 2, work)


def _floor(value: float, step: float | None = None) -> float:
    return math.floor(value) if step is None else math.floor(_tidied(value / step)) * step


# These give a list: so many of the other values, the largest or the smallest first.
LARGEST_FIRST = {"top": True, "bottom": False}
# These take lists among their values.
SUMMARIES: dict[str, Callable[[list[float]], float]] = {
    "min": min,
    "max": max,
    "sum": sum,
    "product": math.prod,
    "average": lambda values: sum(values) / len(values),
    "count": len,
}
FUNCTIONS = {
    "if": Function(2, 3, _if),
    "switch": Function(3, None, _switch),
    "lswitch": Function(2, None, _lswitch),
    "oneof": _plain(2, None, lambda value, *others: value in others),
    "abs": _plain(1, 1, abs),
    "ceil": _plain(1, 1, math.ceil),
    "floor": _plain(1, 2, _floor),
    "exp": _plain(1, 1, math.exp),
    "sqrt": _plain(1, 1, math.sqrt),
    "pow": _plain(2, 2, math.pow),
    "power": _plain(2, 2, math.pow),
    "log": _plain(1, 2, math.log),
    "ln": _plain(1, 2, math.log),
    "log10": _plain(1, 1, math.log10),
    **{name: _plain(1, 1, getattr(math, name)) for name in ("sin", "cos", "tan")},
    **{name: _plain(1, 1, getattr(math, name)) for name in ("asin", "acos", "atan")},
    "triangle": _plain(1, 1, lambda value: value * (value + 1) / 2),
    "round": _plain(1, 2, _round),
    "roundToNearest": _to_multiple(_half_up),
    "roundUpToNearest": _to_multiple(math.ceil),
    "roundDownToNearest": _to_multiple(math.floor),
    # As in spreadsheets.
    "and": _plain(1, None, lambda *values: all(values)),
    "or": _plain(1, None, lambda *values: any(values)),
    "int": _plain(1, 1, math.floor),
    "mod": _plain(2, 2, operator.mod),
    "ceiling": _to_multiple(math.ceil),
    "mround": _to_multiple(_half_up),
    "roundUp": _away_from_zero(math.ceil),
    "roundDown": _away_from_zero(math.floor),
}
CALLS = (*FUNCTIONS, *SUMMARIES, *LARGEST_FIRST, "assign")
