"""From the text of a formula to its tree."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken
from lark.lark import PostLex

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs.rules.formulas.variables import VARIABLES

LONGEST_FORMULA = 4000
DEEPEST_NESTING = 50

# Chains and prefixes are flat lists, so only brackets make a tree deep.
GRAMMAR = r"""
start: _END* (FROM_SHEET? _statement (_END+ _statement)* _END*)?
_statement: either | definition
definition: DEFINED either
?either: both (_OR both)*
?both: negation (_AND negation)*
?negation: NOT+ equality -> prefixed | equality
?equality: order (EQUALS order)*
?order: total (COMPARES total)*
?total: product (SIGN product)*
?product: factor (TIMES factor)*
?factor: (SIGN | BANG)* atom (RAISES (SIGN | BANG)* atom)+ -> power
    | (SIGN | BANG)+ atom -> prefixed
    | atom
?atom: NUMBER -> number
    | NAME -> variable
    | TEXT -> text
    | NAME _OPEN (either ((COMMA | THEN) either)*)? _CLOSE -> call
    | _OPEN either _CLOSE
    | _OPEN either (THEN either)+ _CLOSE -> sequence

_END: /[;\n]/
_OPEN: /[(\[]/
_CLOSE: /[)\]]/
COMMA: ","
RAISES.2: /\^|\*\*/
_OR.2: /or\b|\|\|/i
_AND.2: /and\b|&&/i
EQUALS.3: /==?|!=|<>|is\b/i
BANG.2: /!|not(?= *\()/i
NOT.1: /not\b/i
COMPARES: /[<>]=?/
SIGN: /[-+]/
TIMES: /[*\/%]/
NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?/i
NAME: /[^\W\d]\w*/
TEXT: /"[^"\n]*"|'[^'\n]*'/
COMMENT.4: /\/\/[^\n]*/
%declare FROM_SHEET DEFINED THEN
%ignore COMMENT
%ignore /[^\S\n]+/
"""
# What word processors and web pages make of a formula that is pasted through them.
_PLAIN = str.maketrans("“”„‘’−–×·÷\r\u200b\ufeff", '"""\'\'--**/\n  ')
_ARITHMETIC = {"EQUALS", "COMPARES", "SIGN", "TIMES", "RAISES", "BANG"}
_WANTS_MORE = {*_ARITHMETIC, "_OR", "_AND", "NOT"}
_ENDS_A_VALUE = {"NUMBER", "NAME", "TEXT", "_CLOSE"}
_BRACKETS = ("()", "[]")
_BUILT_IN = {spelling.lower() for spelling in VARIABLES}


def fault_at(
    where: Token | UnexpectedCharacters, code: str, text: str, /, **values: object
) -> Problem:
    return Problem(
        code,
        _("Line %(line)s, column %(column)s: %(cause)s"),
        line=where.line,
        column=where.column,
        cause=Problem(code, text, **values),
    )


def unexpected(where: Token | UnexpectedCharacters, text: str) -> Problem:
    return fault_at(where, "unexpected", _("“%(text)s” cannot stand here."), text=text)


class _InContext(PostLex):
    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        return _with_definitions(_within_brackets(stream))


def _within_brackets(stream: Iterable[Token]) -> Iterator[Token]:
    """Bounds the nesting, and lets a statement run on inside brackets or after an operator."""
    opened: list[Token] = []
    previous, held = "", None
    for token in stream:
        if token.type == "_END" and opened:
            # Whether it parts two statements depends on what follows.
            held = held if held == ";" else token
            continue
        if token == "\n" and previous in _WANTS_MORE:
            continue
        starts_anew = previous == "_CLOSE" and token.type in ("NAME", "NUMBER", "_OPEN")
        if held and token.type != "_CLOSE" and (held == ";" or starts_anew):
            yield held.update(previous := "THEN")
        held = None
        token = _as_meant(token, previous)
        if token.type == "_OPEN":
            opened.append(token)
        elif token.type == "_CLOSE" and opened and opened.pop() + token not in _BRACKETS:
            raise unexpected(token, str(token))
        if len(opened) > DEEPEST_NESTING:
            text = _("Brackets may be at most %(most)s deep.")
            raise fault_at(token, "too_deep", text, most=DEEPEST_NESTING)
        previous = token.type
        yield token
    if opened:
        raise fault_at(opened[-1], "unclosed", _("This bracket is never closed."))


def _as_meant(token: Token, previous: str) -> Token:
    if token.type == "NOT" and previous in _ARITHMETIC:
        return token.update("BANG")
    if token.type in ("_AND", "_OR") and token.isalpha() and previous not in _ENDS_A_VALUE:
        return token.update("NAME")
    return token


def _with_definitions(stream: Iterable[Token]) -> Iterator[Token]:
    """A statement may open with `Points =`, unless that compares a name which has a value."""
    taken = set(_BUILT_IN)
    words: list[Token] = []
    is_first = is_opening = True
    for token in stream:
        if is_opening and token.type == "NAME":
            words.append(token)
            continue
        name = " ".join(words).lower()
        if token == "=" and is_opening and words and name not in taken:
            yield words[0].update("DEFINED", name)
        elif token == "=" and is_first and not words:
            yield token.update("FROM_SHEET")
        else:
            yield from (*words, token)
        if token.type == "TEXT":
            taken.add(token[1:-1].strip().lower())
        is_opening = token.type == "_END"
        is_first &= is_opening and not words
        words = []
    yield from words


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", lexer="basic", postlex=_InContext())


def parse(text: str) -> Tree[Token]:
    text = text.replace("\r\n", "\n").translate(_PLAIN)
    if len(text) > LONGEST_FORMULA:
        message = _("A formula has at most %(most)s characters.")
        raise Problem("too_long", message, most=LONGEST_FORMULA)
    try:
        return _parser().parse(text)
    except UnexpectedCharacters as error:
        shown = error.char if error.char.isprintable() else f"U+{ord(error.char):04X}"
        raise unexpected(error, shown) from None
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise fault_at(error.token, "cut_short", _("Something must follow this.")) from None
        raise unexpected(error.token, error.token[:30]) from None


def name_called(node: Tree[Token]) -> str:
    return str(node.children[0]).lower() if node.data == "call" else ""


def quoted(node: Any) -> str:
    return str(node.children[0])[1:-1].strip() if node.data == "text" else ""


def inside_out(statements: Iterable[Any]) -> list[Tree[Token]]:
    """Each node after its parts, in the order of the text. Recursion would run out of stack."""
    waiting, nodes = list(statements), []
    while waiting:
        nodes.append(node := waiting.pop())
        waiting += [child for child in node.children if isinstance(child, Tree)]
    return nodes[::-1]
