"""What a column's heading says that it holds, in the four languages."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from babel import Locale

from clock.game.floor.names import without_accents
from clubs.importing.readers.dates import looks_like_a_date

# Rows of titles that may stand above the headings.
HEADING_WITHIN = 30

_NIGHT = (
    "night|game|event|tournament|tourney|week|round|session|match|soiree|partie|tournoi|manche"
    "|semaine|abend|spieltag|turnier|spiel|runde|woche|noche|partida|torneo|jornada|semana"
)
# Where two columns have one role, the one with the earlier word is used.
_WORDS = {
    "awarded": "awarded to",
    "date": "date|datum|fecha|played on|day|when|jour|tag|dia",
    "player": "player|member|nickname|full name|joueur|membre|pseudo|spieler|spielerin|mitglied"
    "|jugador|socio|miembro|name|nom|nombre|who|players|names|members|joueurs|jugadores",
    "first": "first name|firstname|given name|prenom|vorname",
    "last": "last name|lastname|surname|family name|nachname|apellido|apellidos",
    "place": "finish|finished|finishing|place|placing|placement|rank|ranking|position|pos|result"
    "|rang|classement|platz|platzierung|puesto|posicion|lugar",
    "points": "points|point|pts|score|punkte|pkt|puntos|ptos",
    "prize": "prize|prizes|prize money|winnings|payout|won|cash|amount|gain|gains|prix|gewinn"
    "|preisgeld|preis|premio|ganancias",
    "buy_in": "buy in|buyin|entry fee|cave|startgeld|entrada",
    "rebuys": "rebuys|rebuy|re buys|re buy|re entries|reentries|recaves|recave|recompras",
    "addons": "add ons|add on|addons|addon",
    "knockouts": "knock outs|knockouts|knockout|kos|ko|k o|hits|eliminations|kills|eliminaciones",
    "field": "entrants|entries|field size|field|runners|teilnehmer|participants|participantes",
    "season": "season|saison|temporada",
    "night": _NIGHT,
    "summary": "total|totals|totaux|sum|grand total|average|avg|mean|best|played|games|nights|wins"
    "|somme|moyenne|summe|gesamt|schnitt|suma|media|no|nr|n|id",
    "contact": "email|e mail|mail|phone|telephone|tel|mobile|cell|address|zip|postcode|adresse"
    "|portable|telefon|handy|telefono|movil|correo|direccion|age",
}
_ROLES = {
    word: (role, preference)
    for role, words in _WORDS.items()
    for preference, word in enumerate(words.split("|"))
}
_FILLERS = {"of", "the", "number", "num", "final", "earned", "de", "du", "del", "la", "des", "s"}
_FILLERS |= {"usd", "eur", "gbp"}
_NUMBERED_NIGHT = re.compile(rf"(?:{_NIGHT}|wk|[a-z])? ?\d{{1,3}}|\d{{1,3}} (?:{_NIGHT})|finale?")


def folded(text: str) -> str:
    """
    >>> folded("Soirée_N°3"), folded("KnockOuts")
    ('soiree n 3', 'knockouts')
    """
    return " ".join(re.findall(r"[^\W_]+", without_accents(text)))


@lru_cache(maxsize=2_000)
def meaning(heading: str) -> tuple[str, int]:
    """Its role or "", and how good a word for that role it is: the lower the better."""
    plain = re.sub(r"\(.*?\)|\[.*?]", "", heading[:80]) or heading[:80]
    if (whole := folded(plain)) in _ROLES:
        return _ROLES[whole]
    words = [
        w for w in folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain)).split() if w not in _FILLERS
    ]
    if " ".join(words) in _ROLES:
        role, preference = _ROLES[" ".join(words)]
        return ("field", 0) if whole.endswith("of players") else (role, preference)
    roles = {_ROLES.get(word, ("",))[0] for word in words}
    if "contact" in roles:
        return "contact", 0
    # "Player name" and "Tournament date" say one thing, and "Total points" another.
    for vague in ("player", "night", "summary"):
        roles -= {vague} if len(roles) > 1 else set()
    return (roles.pop(), 100) if len(roles) == 1 else ("", 0)


def columns_of(headings: Sequence[str]) -> dict[str, int]:
    """The column that holds each role."""
    ranked = sorted((meaning(heading), column) for column, heading in enumerate(headings))
    return {role: column for (role, _preference), column in reversed(ranked) if role}


@cache
def _month_names() -> set[str]:
    """On first use, because loading the locales would slow every start of the server."""
    return {"sept", "mrz"} | {
        folded(name)
        for language in ("en", "fr", "de", "es")
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for name in Locale(language).months[context][width].values()
    }


def names_a_night(heading: str) -> bool:
    """
    >>> [names_a_night(one) for one in ("5 Jan 2024", "Week 3", "März", "Total")]
    [True, True, True, False]
    """
    words = folded(heading[:80])
    is_a_month = any(word in _month_names() for word in words.split()) and bool(
        words in _month_names() or re.search(r"\d", words)
    )
    is_short_date = re.fullmatch(r"\d\d?[/.-]\d\d?\.?", heading)
    return bool(
        is_a_month
        or is_short_date
        or _NUMBERED_NIGHT.fullmatch(words)
        or looks_like_a_date(heading)
    )


def heading_score(cells: Sequence[str]) -> int:
    """How much a row looks like the headings of results. Below 2 it does not."""
    if sum(map(bool, cells)) < 2:
        return 0
    roles = set(columns_of(cells)) - {"summary", "contact"}
    nights = sum(not cell.isdecimal() and names_a_night(cell) for cell in cells[:20])
    if roles & {"player", "awarded", "first", "last"}:
        return 1 + len(roles) + (nights >= 2)
    return 2 if nights >= 2 or (meaning(cells[0])[0] in ("date", "night") and cells[2:]) else 0
