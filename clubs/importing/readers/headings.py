"""What a heading or a title says, in the four languages."""

import re
from collections.abc import Sequence
from functools import lru_cache

from clubs.importing.readers.dates import has_a_month, looks_like_a_date
from clubs.importing.readers.figures import is_figure, place_in
from clubs.importing.readers.found import folded

NAMES = {"player", "first", "last", "awarded"}

_NIGHT = (
    "night|game|event|tournament|tourney|week|round|session|match|soiree|partie|tournoi|manche"
    "|semaine|journee|abend|spieltag|turnier|spiel|runde|woche|noche|partida|torneo|jornada|semana"
)
# Where two columns have one role, the one with the earlier word is used.
_WORDS = {
    "awarded": "awarded to",
    "date": "date|datum|fecha|played on|day|when|jour|tag|dia|termin|timestamp",
    "player": "player|member|nickname|full name|joueur|membre|pseudo|spieler|spielerin|mitglied"
    "|jugador|socio|miembro|name|nom|nombre|who|user|username|nick|alias|screen name|participant"
    "|players|names|members|joueurs|jugadores",
    "first": "first name|firstname|given name|prenom|vorname",
    "last": "last name|lastname|surname|family name|nachname|apellido|apellidos",
    "place": "finish|finished|finishing|place|placing|placement|rank|ranking|position|pos|result"
    "|rang|classement|platz|platzierung|puesto|posicion|lugar",
    "points": "points|point|pts|score|punkte|pkt|puntos|ptos",
    "bonus": "bonus|bonuses|extra|extras|adjustment|bonification|bonificacion|bonuspunkte"
    "|zusatzpunkte|sonderpunkte|ko points|ko pts|knockout points|bounty points|attendance points",
    "total": "total|totals|totaux|totales|sum|overall|somme|summe|gesamt|gesamtpunkte"
    "|insgesamt|suma|ytd",
    "prize": "prize|prizes|prize money|winnings|payout|won|cash|amount|gain|gains|prix|gewinn"
    "|preisgeld|preis|premio|ganancias",
    "buy_in": "buy in|buyin|entry fee|cave|mise|startgeld|einsatz|entrada|inscripcion",
    "rebuys": "rebuys|rebuy|re buys|re buy|re entries|reentries|recaves|recave|recompras",
    "addons": "add ons|add on|addons|addon",
    "knockouts": "knock outs|knockouts|knockout|kos|ko|k o|hits|eliminations|kills|eliminaciones",
    "field": "entrants|entries|field size|field|runners|teilnehmer|participants|participantes",
    "season": "season|saison|temporada",
    "name": _NIGHT,
    "summary": "average|avg|mean|best|worst|highest|lowest|played|games|nights|events|wins|profit"
    "|net|roi|balance|running|cumulative|subtotal|q1|q2|q3|q4|h1|h2|pot|pool|venue|host|no|nr|n|id"
    "|moyenne|meilleur|victoires|parties|benefice|cagnotte|lieu|sous total|schnitt|durchschnitt"
    "|siege|spiele|teilnahmen|topf|ort|zwischensumme|media|promedio|mejor|victorias|partidas|bote"
    "|kitty|fee|fees|caisse|hote|kasse|gastgeber|streichergebnis|streicher|caja|bolsa|anfitrion",
    "contact": "email|e mail|mail|phone|telephone|tel|mobile|cell|address|zip|postcode|adresse"
    "|portable|telefon|handy|telefono|movil|correo|direccion|age",
}
_ROLES = {
    word: (role, preference)
    for role, words in _WORDS.items()
    for preference, word in enumerate(words.split("|"))
}
_FILLERS = {"of", "the", "number", "num", "final", "earned", "de", "du", "del", "la", "des", "s"}
_FILLERS |= {"usd", "eur", "gbp", "current"}
_PLACES = (
    "winner|first|champion|gagnant|vainqueur|premier|sieger|gewinner|erster|ganador|primero",
    "runner up|second|deuxieme|zweiter|segundo",
    "third|troisieme|dritter|tercero",
    "fourth|quatrieme|vierter|cuarto",
)
_NUMBERED = rf"(?:{_NIGHT}|wk|[a-z])\W{{0,2}}\d{{1,3}}"
_A_NIGHT = re.compile(rf"{_NUMBERED}|\d{{1,3}}(?: (?:{_NIGHT}))?|finale?")
_AN_OCCASION = re.compile(
    rf"\b(?:{_NIGHT}|e?sp[ae][cz]iale?|finale?|xmas|christmas|noel|navidad|open|cup|coupe|copa)\b"
    r"|turnier|pokal|weihnacht|halloween"
)
_STANDINGS = re.compile(
    r"standings|leaderboard|overall|tabelle|gesamt|general"
    r"|^((league )?table|rankings?|classement|rangliste|clasificacion)$"
)
_HOW_MANY_PLAYED = re.compile(
    r"(n|no|nb|nbre|num|number|numero|nombre|anzahl) (of |de |der )?"
    r"(players|joueurs|spieler|jugadores)|of players|spieler(an)?zahl"
)


@lru_cache(maxsize=8_192)
def meaning(heading: str) -> tuple[str, int]:
    """Its role or "", and how good a word for that role it is: the lower the better.

    >>> [meaning(one)[0] for one in ("Total points", "Highest points", "KO pts", "George Best")]
    ['total', 'summary', 'bonus', '']
    """
    plain = re.sub(r"\(.*?\)|\[.*?]", "", heading[:80]) or heading[:80]
    if (whole := folded(plain)) in _ROLES:
        return _ROLES[whole]
    if _HOW_MANY_PLAYED.fullmatch(whole):
        return "field", 0
    words = [
        w for w in folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain)).split() if w not in _FILLERS
    ]
    if " ".join(words) in _ROLES:
        return _ROLES[" ".join(words)]
    roles = {_ROLES.get(word, ("",))[0] for word in words}
    is_known = all(word in _ROLES or word.isdecimal() for word in words)
    for role, rules in (
        ("contact", True),
        ("summary", is_known),
        ("bonus", not roles & {"name"}),
        ("total", roles <= {"total", "points", "season", ""}),
        ("points", roles <= {"points", ""}),
    ):
        if role in roles and rules:
            return role, 200
    # "Player name" and "Tournament date" say one thing.
    for vague in ("player", "name", "total"):
        roles -= {vague} if len(roles) > 1 else set()
    return (roles.pop(), 100) if len(roles) == 1 else ("", 0)


@lru_cache(maxsize=8_192)
def is_summary(cell: str) -> bool:
    """Whether a row that begins so is neither a member's nor a night's.

    >>> [is_summary(cell) for cell in ("TOTAL:", "Prize pool", "Mean Joe", "Best")]
    [True, True, False, False]
    """
    words = folded(cell[:80])
    is_a_figure = meaning(cell)[0] in ("total", "summary", "field", "buy_in", "rebuys", "points")
    is_a_name = words in ("best", "n", "no") or meaning(cell) == ("points", 200)
    return (is_a_figure and not is_a_name) or words.startswith("total ") or words == "players"


@lru_cache(maxsize=8_192)
def names_a_night(heading: str) -> bool:
    """
    >>> [names_a_night(one) for one in ("5 Jan", "Week 3", "März", "Total")]
    [True, True, True, False]
    """
    words = folded(heading[:80])
    is_a_month = has_a_month(words) and (" " not in words or re.search(r"\d", words))
    is_numbered = _A_NIGHT.fullmatch(words) or re.match(rf"(?:{_NIGHT}) ?\d", words)
    return bool(is_a_month or is_numbered or looks_like_a_date(heading))


def is_an_occasion(heading: str) -> bool:
    return names_a_night(heading) or bool(_AN_OCCASION.search(folded(heading[:80])))


def is_standings(title: str) -> bool:
    return bool(_STANDINGS.search(folded(title[:80])))


def date_and_name(texts: Sequence[str]) -> tuple[str, str]:
    """
    >>> date_and_name(["Week 1 (9 Jan)"]), date_and_name(["Jan", "9"]), date_and_name(["Xmas"])
    (('9 Jan', 'Week 1'), ('Jan 9', ''), ('', 'Xmas'))
    """
    cut = rf"(?i) [-–—] |[()]|: |^({_NUMBERED}),? "
    parts = [part.strip() for text in texts for part in re.split(cut, text[:200]) if part]
    if day := next(filter(looks_like_a_date, parts), ""):
        return day, " ".join(part for part in parts if part != day and not meaning(part)[0])
    whole = " ".join(texts)
    return (whole, "") if looks_like_a_date(whole) else ("", whole)


def place_named(heading: str) -> int | None:
    """
    >>> [place_named(one) for one in ("1st", "Runner-up", "Platz 3", "Week 4")]
    [1, 2, 3, None]
    """
    words = " ".join(w for w in folded(heading[:80]).split() if meaning(w)[0] != "place")
    named = (place for place, said in enumerate(_PLACES, start=1) if words in said.split("|"))
    return place_in(heading) or place_in(words) or next(named, None)


def heading_score(cells: Sequence[str]) -> int:
    """How much a row looks like headings: from 2 it does anywhere, and 1 where some are due."""
    said = [cell for cell in cells[:60] if cell]
    if len(said) < 2:
        return 0
    roles = [role for cell in said if (role := meaning(cell)[0]) not in ("", "contact")]
    roles += ["summary"] * ("#" in said)
    has_names, corner = not NAMES.isdisjoint(roles), meaning(said[0])[0]
    figures = [cell for cell in said if is_figure(cell)]
    start = int(figures[0]) if figures[1:] and figures[0].isdecimal() else 0
    if figures != [str(start + step) for step in range(len(figures))]:
        return int(has_names or corner == "date")
    if (has_names and len(set(roles)) > 1) or roles.count("place") + roles.count("points") > 1:
        return len(roles)
    if figures and cells[0] and not corner:
        return 0
    nights = sum(bool(names_a_night(cell) or place_named(cell)) for cell in said[:20])
    if nights > (corner in ("date", "name")) and corner in (*NAMES, "place", "date", "name"):
        return 2
    may_be = corner in ("date", "name") and len(said) > 2
    may_be |= len(set(roles)) > 1 and not {"place", "points"}.isdisjoint(roles)
    is_mostly_nights = nights > 1 and 2 * (nights + len(roles)) > len(said)
    return int(has_names or may_be or is_mostly_nights)
