"""The formulas that 1.1.0 could read. Under any other, a night that it stored has no points."""

import re
from itertools import accumulate

from lark import Token, Tree

from clubs.rules.formulas.syntax import inside_out, name_called, parse, quoted

# These two lists never change.
_VARIABLES = """
    n buyins numberofplayers pot prizepool pp totalrebuys totalnumberofrebuys tnr totaladdons
    totalnumberofaddons tna totalbuyinsamount totalrebuysamount totaladdonsamount inthemoneyrank mr
    defaultbuyinfee numberofhits nh numberofrebuys rebuys nr numberofaddons addons na buyincost bc
    rebuycost rc addoncost ac totalcost tc prizewinnings pw bountywinnings bw totalwinnings tw take
    t roundout ro rank r position inthemoney m placed true false
"""
_CALLS = """
    assign if switch lswitch oneof abs ceil floor exp sqrt pow power min max sum product average
    log ln log10 triangle round roundtonearest rounduptonearest rounddowntonearest
"""
_WORDS = re.compile(r"""//[^\r\n]*|["“”„][^"“”„\n]*["“”„]|['‘’][^'‘’\n]*['‘’]""")
_LATER_SIGNS = re.compile(r"[\[·÷]|<>")


def is_in_first_language(text: str) -> bool:
    """Of a formula that can be read today.

    >>> [is_in_first_language(text) for text in ("pow(n, 2) // n^2", "n^2", "inLeague")]
    [True, False, False]
    """
    signs = _WORDS.sub(" ", text)
    depths = accumulate((sign == "(") - (sign == ")") for sign in signs)
    has_inner_end = any(sign == ";" and depth for sign, depth in zip(signs, depths, strict=True))
    if has_inner_end or _LATER_SIGNS.search(signs):
        return False
    known, calls = set(_VARIABLES.split()), _CALLS.split()
    for node in inside_out([parse(text)]):
        called, values = name_called(node), sum(isinstance(one, Tree) for one in node.children)
        tokens = {one.type for one in node.children if isinstance(one, Token)}
        if (
            tokens & {"FROM_SHEET", "DEFINED", "THEN", "RAISES"}
            or (called and called not in calls)
            or (called == "floor" and values > 1)
            or (node.data == "variable" and str(node.children[0]).lower() not in known)
        ):
            return False
        if called == "assign":
            known.add(quoted(node.children[1]).lower())
    return True
