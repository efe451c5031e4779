"""Whether a few words of English, French, German or Spanish mean Yes or No."""

import re
from typing import Literal

from clock.game.floor.names import without_accents

Meaning = Literal["yes", "no", "unsure"] | None


def _either(anywhere: str, at_the_start: str, signs: str) -> re.Pattern[str]:
    """Short words have other uses, so they count only where they stand alone at the start."""
    alone = rf"^\W*(?:{at_the_start})(?=\s*(?:$|[^\w\s]|please|thanks|merci|danke|gracias|sorry))"
    return re.compile(rf"\b(?:{anywhere})\b|{alone}|[{signs}]")


_IDIOMS = re.compile(
    r"\b(?:cant wait|no (?:problem|worries)|pas de (?:souci|probleme)|kein problem"
    r"|no hay problema|no me lo pierdo|(?:wouldnt|wont) miss it)\b"
)
_UNSURE = _either(
    "maybe|perhaps|probably|might|not sure|dont know|tbc|if|peut.etre|pas sure?|sais pas"
    "|vielleicht|evtl|eventuell|weiss (?:noch )?nicht|nicht sicher|wenn|falls|quizas?|tal vez"
    "|a lo mejor|no (?:lo )?se|no estoy segur[oa]",
    "mal sehen",
    "?❓🤔",
)
_NO = _either(
    r"(?:cant|cannot|can not|wont(?: be able to)?|unable to)(?: (?:come|make|be there|play|do|this"
    r"|tonight|today|sorry)|(?=\s*(?:$|[^\w\s])))|im out|i am out"
    r"|count me out|not (?:coming|in|playing|going|this|tonight|today|for me)|ill pass|sit.* out"
    r"|(?:peux|pourrai|peut|viens|viendrai|vient|serai|suis) (?:pas|plus)(?: la| venir| dispo)?"
    r"|pas (?:dispo|disponible|la|possible|cette fois)|sans moi|absente?s?|forfait"
    r"|(?:kann|komme?|bin|schaffe?|klappt)(?: \w+){0,3} (?:nicht|nich|raus)(?: dabei| kommen)?"
    r"|nicht dabei|leider nicht|ohne mich|absagen?|sage ab|abgesagt"
    r"|no (?:puedo|podre|puede|voy|ire|vengo|llego|me apunto|estare|cuent\w+ conmigo)(?: ir)?"
    r"|yo no|me (?:borro|bajo|caigo)|ausentes?",
    "no|nope|nah|out|non|nein|nee?|raus|paso|baja|fuera",
    "❌👎🚫✖❎",
)
_YES = _either(
    r"im in|i am in|count me in|me too|ill be there|ill (?:come|play)|coming|yes|yep|yeah|yup"
    r"|i can (?:come|make it)|oui|ouais|je viens|jen suis|je (?:serai|suis) (?:la|dispo)"
    r"|presente?s?|partante?|moi aussi|comptez? sur moi|dabei|ich komme?|ich auch|am start"
    r"|zusagen?|me apunto|voy|yo tambien|cuent\w+ conmigo|contad conmigo|alli estare",
    r"in|me|ok|okay|sure|\+1|moi|dispo|ja|jo|jep|klar|komme|si|yo|vale|claro|dentro",
    "✅👍✔☑🙋✋",
)


def meaning_of(text: str) -> Meaning:
    """None if it is no answer at all.

    >>> [meaning_of(text) for text in ("I’m in!", "Bin leider nicht dabei", "Sí", "peut-être")]
    ['yes', 'no', 'yes', 'unsure']
    >>> [meaning_of(text) for text in ("No problem, can't wait, yes", "In the car", "Who deals?")]
    ['yes', None, None]
    """
    plain = _IDIOMS.sub("", re.sub("['’`´]", "", without_accents(text.replace("´", ""))))
    rest, noes = _NO.subn(" … ", plain)
    is_yes = bool(_YES.search(rest))
    if not (noes or is_yes):
        return "unsure" if _UNSURE.search(plain.replace("?", "")) else None
    if _UNSURE.search(plain) or (noes and is_yes):
        return "unsure"
    return "yes" if is_yes else "no"
