"""The rows of the standings as HTML. A template takes ten times as long over a season's cells."""

from functools import cache

from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from blindup.common import formats
from clubs.display import words
from clubs.display.finals import Qualifiers
from clubs.display.rows import named
from clubs.display.tables import Table
from clubs.models import Club
from clubs.rules.standings import Standing

_ROW = (
    '<tr><td class="numeric ranking__rank">{}</td>'
    '<th scope="row"><a dir="auto" href="{}{}/">{}</a>{}</th>'
    '<td class="ranking__move">{}</td><td class="numeric ranking__points">{}</td>'
    '<td class="numeric">{}</td><td class="numeric">{}</td><td class="numeric">{}</td>{}</tr>{}'
)
_LINE = '<tr class="ranking__line"><td colspan="{}">{}</td></tr>'
_COLUMNS = 7
# For screen readers.
_SPOKEN = '<span class="visually-hidden"> {}</span>'
_MISSED = '<td class="score">–</td>'


def table_body(club: Club, table: Table, nights: range, final: Qualifiers) -> SafeString:
    """With a cell for each of these nights."""
    members = reverse("clubs:members", args=[club.code])
    movement, knockouts, cell = cache(_movement), cache(words.knockouts), cache(_cell)

    def cells(standing: Standing) -> SafeString:
        played = {
            night: cell(
                score.points, table.night_decimals, score.place == 1, score.dropped, score.is_missed
            )
            for night, score in standing.scores(nights).items()
        }
        return mark_safe("".join(played.get(night, _MISSED) for night in nights))

    def stack(member: int) -> str:
        if member not in final.stacks:
            return ""
        chips = _("Stack in the final: %(chips)s") % {"chips": formats.number(final.stacks[member])}
        return format_html('<small class="ranking__stack">{}</small>', chips)

    listed = named(table)
    last = next((one for _name, one in reversed(listed) if one.member in final.stacks), None)
    line = format_html(_LINE, _COLUMNS + len(nights), final.caption)
    rows = (
        (
            one.rank or "–",
            members,
            one.member,
            name,
            stack(one.member),
            movement(one.movement),
            words.points(one.points, table.decimals),
            one.nights,
            one.wins,
            knockouts(one.knockouts),
            cells(one),
            line if one is last else "",
        )
        for name, one in listed
    )
    return format_html_join("\n", _ROW, rows)


def _movement(places: int | None) -> str:
    if not places:
        return ""
    way, arrow, said = ("up", "▲", _("up")) if places > 0 else ("down", "▼", _("down"))
    markup = f'<span class="{way}"><span aria-hidden="true">{arrow}</span>{_SPOKEN}{{}}</span>'
    return format_html(markup, f"{said} ", abs(places))


def _cell(points: int, decimals: int, is_a_win: bool, is_dropped: bool, is_missed: bool) -> str:
    figure = words.points(points, decimals)
    if is_a_win:
        figure = format_html(f"<b>{{}}</b>{_SPOKEN}", figure, _("a win"))
    if is_missed:
        figure = format_html(f"<i>{{}}</i>{_SPOKEN}", figure, _("not played"))
    if is_dropped:
        figure = format_html(f"<s>{{}}</s>{_SPOKEN}", figure, _("not counted"))
    return format_html('<td class="score">{}</td>', figure)
