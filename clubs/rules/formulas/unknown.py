"""The names in a formula that have no value."""

from collections.abc import Collection

from lark import Tree

from clubs.rules.formulas.functions import CALLS
from clubs.rules.formulas.syntax import inside_out, name_called, parse, quoted
from clubs.rules.formulas.variables import VARIABLES


def unknown_names(text: str, unrecorded: Collection[str]) -> list[str]:
    """As they are spelt: those that no night has, and those that this one lacks.

    >>> unknown_names('assign("a", 1); a + chipStack + Nb * nh + random()', ["nb"])
    ['chipStack', 'Nb', 'random']
    """
    known = {one.lower() for one, name in VARIABLES.items() if name not in unrecorded}
    calls, unknown = {name.lower() for name in CALLS}, dict[str, str]()
    for node in inside_out(one for one in parse(text).children if isinstance(one, Tree)):
        if name_called(node) == "assign" and node.children[1:]:
            known.add(quoted(node.children[1]).lower())
        elif node.data == "definition":
            known.add(str(node.children[0]))
        elif node.data in ("variable", "call"):
            name = str(node.children[0])
            if name.lower() not in (calls if node.data == "call" else known):
                unknown.setdefault(name.lower(), name)
    return list(unknown.values())
