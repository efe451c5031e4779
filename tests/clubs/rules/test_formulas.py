import math
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blindup.common.problems import Problem
from clubs.rules.formulas.functions import CALLS
from clubs.rules.formulas.parsing import compile_formula
from clubs.rules.formulas.unknown import unknown_names

quick = settings(derandomize=True, deadline=None, max_examples=300, database=None)


def value_of(text):
    return compile_formula(text).run({"n": 10.0, "buyins": 10.0, "rank": 3.0, "true": 1.0})


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3 - 4 / 8", 6.5),
        ("10 - 3 - 2", 5),
        ("-7 % 3", -1),
        (".5 + 1. + 1e1", 11.5),
        ("NumberOfPlayers - R + BUYINS", 17),
        ("1; 2\r\n\r\n3;", 3),
        ("max(1,\n  2) +\n 3 // a comment", 5),
        ("(r = 3) + (r == 3) + (r is 3) + (r != 3) + (r <= 3) + (r > 3)", 4),
        ("r < 4 and n > 4 && true", 1),
        ("0 or 0 || 5", 1),
        ("1 or 0 and 0", 1),
        ("not r = 1", 1),
        ("not(0) * 5 + !0 + !3 + not 0", 7),
        ("0 and 1 / 0", 0),
        ("if(r = 3, 7, 1 / 0)", 7),
        ("IF (r = 4, 7)", 0),
        ("switch(r, 1, 5, 3, 2)", 2),
        ("switch(r, 1, 5, 2, 4)", 0),
        ("switch(r, 1, 5, 9)", 9),
        ("lswitch(r, 9, 8, 7, 6)", 7),
        ("lswitch(r, 9, 8) + lswitch(0, 1, 2)", 10),
        ("oneof(r, 1, 3) + oneof(r, 2)", 1),
        ('assign ("Order", 4)\nassign("order", ORDER + 1)\norder * 2', 10),
        ("assign(“island”, 2) + island", 4),
        ('assign("r", 1); rank', 1),
        ('if(0, assign("bonus", 5)); bonus', 0),
        ("abs(-2) + ceil(1.2) + floor(1.8) + sqrt(9) + exp(0)", 9),
        ("pow(2, 3) + power(3, 2) + triangle(4)", 27),
        ("min(3, 1, 2) + max(4) + sum(1, 2) + product(2, 3) + average(1, 2)", 15.5),
        ("log(exp(2)) + ln(8, 2) + log10(100)", 7),
        ("round(2.5) + round(-2.5) + round(0.49)", 1),
        ("round(1.005, 2)", 1.01),
        ("round(125, -1)", 130),
        ("roundToNearest(375, 50) + roundUpToNearest(1, 25) + roundDownToNearest(49, 25)", 450),
        ("roundDownToNearest(0.3, 0.1)", 0.3),
        ('(assign("a", 6); a * 2)', 12),
        ('(assign("a", 6);\n assign("b", 3)\n a * b;)', 18),
        ('if(r = 3, assign("a", 6); a * 2, 1)', 12),
        ('if(0, assign("tr", 5)); assign("count", 2); tr + count', 2),
        ("sum(top(2, 1, 5, 3), 1) + count(bottom(9, 1, 2)) + average(bottom(2, 9, 1, 3))", 13),
        ("sin(asin(.5)) + cos(acos(.25)) + tan(atan(2))", 2.75),
        ("=ROUND(10*SQRT(N)/SQRT(R),0)-9", 9),
        ("\n= IF(AND(r<>1; OR(r=3; 0)); ROUND(n/r; 1); 0)", 3.3),
        ("=LOG(100) + LN(1) + LOG(8, 2)", 5),
        ("ROUNDUP(-1.21, 1) + ROUNDDOWN(1.29, 1) + INT(2.9) + MOD(-7, 3)", 3.9),
        ("CEILING(11, 5) + FLOOR(14, 5) + MROUND(13, 5)", 40),
        ("2 * n ^ 2 + 4**.5 + 2^-1", 202.5),
        ("-2^2 + 2^3^2", 508),
        ("=-2^2 + 2^3^2", 68),
        ("10 × [sqrt(n - 1) ÷ (r - 1)] - 5", 10),
        ("Points = n - r + 1", 8),
        ("League points = r < 4 and n > 4", 1),
        ("base = 10\nbase = base + 1\nPoints =\n base * 2", 22),
        ("n = 10", 1),
        ('assign("points", 5); points = 5', 1),
        pytest.param("^".join("1" * 2000), 1, id="powers"),
        pytest.param("+".join("1" * 2000), 2000, id="long"),
        pytest.param("-" * 3998 + "1", 1, id="prefixes"),
        pytest.param("0 or 1 and not 1=1<1+1*-abs(" * 50 + "1" + ")" * 50, 1, id="deep"),
    ],
)
def test_a_formula_gives_its_value(text, value):
    assert value_of(text) == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("n - rnak", "Line 1, column 5: “rnak” is not known. Did you mean rank?"),
        ("1\n  sqr(n)", "Line 2, column 3: “sqr” is not known. Did you mean sqrt?"),
        ("2 * (n - r", "Line 1, column 5: This bracket is never closed."),
        ("n - r)", "Line 1, column 6: “)” cannot stand here."),
        ("n # 2", "Line 1, column 3: “#” cannot stand here."),
        ("[n - r)", "Line 1, column 7: “)” cannot stand here."),
        ("(n; r)", "Line 1, column 3: “;” cannot stand here."),
        ("max(abs(n)\n r)", "Line 1, column 11: A comma or an operator is missing here."),
        (
            "=ROUND(1,5*n;0)",
            "Line 1, column 13: Part values with commas only, and write decimals with a point.",
        ),
        (
            "top(1, 2) + 1",
            "Line 1, column 1: top() gives a list. Put it in sum(), average() or the like.",
        ),
        ("9^9^9", "Line 1, column 2: This gives a number that is too large."),
        ("1,5", "Line 1, column 2: “,” cannot stand here."),
        ("n -", "Line 1, column 3: Something must follow this."),
        ("sqrt", "Line 1, column 1: sqrt needs its values in brackets."),
        ("pow(2)", "Line 1, column 1: pow() needs more values: at least 2."),
        ("abs(1, 2)", "Line 1, column 1: abs() has too many values: it takes at most 1."),
        ('__import__("os")', "Line 1, column 1: “__import__” is not known."),
        ('1 + "a"', "Line 1, column 5: Only the name in assign() stands in quotes."),
        ("n / (r - 3)", "Line 1, column 3: This divides by zero."),
        ("n % 0", "Line 1, column 3: This divides by zero."),
        ("pow(9, pow(9, 9))", "Line 1, column 1: This gives a number that is too large."),
        ("min(1, 1e300 * 1e300)", "Line 1, column 14: This gives a number that is too large."),
        ("sqrt(-1)", "Line 1, column 1: sqrt() has no answer for the value that it was given."),
        (" ;\n", "Write a formula, such as n - r + 1."),
        pytest.param("(" * 51, "Line 1, column 51: Brackets may be at most 50 deep.", id="deep"),
        pytest.param("1" * 4001, "A formula has at most 4000 characters.", id="long"),
    ],
)
def test_a_fault_says_where_and_why(text, message):
    with pytest.raises(Problem) as fault:
        value_of(text)
    assert str(fault.value) == message


SIGNS = ["+", "-", "*", "/", "%", "^", ";", "=", "<", "and", "or"]
WORDS = [*SIGNS, *CALLS, *"[](),;\n!.\"'", "not", "assign", '"x"', "x", "n", "0", "1e308"]
expressions = st.recursive(
    st.sampled_from(["n", "r", "0", "-1", ".5", "1e308", "1e-320", "400"]),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from(SIGNS), inner)
        | st.builds(
            lambda name, values: f"{name}({', '.join(values)})",
            st.sampled_from(CALLS),
            st.lists(inner, min_size=1, max_size=3),
        )
    ),
    max_leaves=6,
)


@quick
@given(st.text(max_size=20) | st.lists(st.sampled_from(WORDS)).map(" ".join) | expressions)
def test_any_text_gives_a_finite_number_or_a_fault(text):
    with suppress(Problem):
        unknown_names(text, ())
        assert math.isfinite(value_of(text))
