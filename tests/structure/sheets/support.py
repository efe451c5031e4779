from hypothesis import strategies as st

from structure.planning.rows import LARGEST_FIGURE, LONGEST_NOTE, MOST_MINUTES, Break, Level
from structure.sheets.files import sheet_parts
from structure.sheets.reader import chosen_part, read_part
from structure.sheets.records import tidy_note


def brief(row):
    """A row as "25/50/5 20" or "break 10", without what it does not have."""
    what = "break" if isinstance(row, Break) else f"{row.small}/{row.big}/{row.ante}"
    return f"{what.removesuffix('/0')} {row.minutes or ''}".strip()


def read(content):
    parts, outside = sheet_parts(content.encode() if isinstance(content, str) else content)
    return read_part(chosen_part(parts), parts, outside)


def rows_of(content):
    return ", ".join(map(brief, read(content).rows))


_chips = st.integers(1, 5_000) | st.integers(1, LARGEST_FIGURE)
_minutes = st.integers(1, MOST_MINUTES)
_awkward = ["=1+1", "'=x", "- tea", "Break", "Total", 'a "b", c;', "{sb: 1, bb: 2}", "25/50 9 min",
            "</td>", "a | b", "*½*", "_x000D_", "007"]  # fmt: skip
_notes = st.just("") | st.sampled_from(_awkward) | st.text(max_size=LONGEST_NOTE).map(tidy_note)
levels = st.builds(
    Level,
    small=_chips,
    big=_chips,
    ante=st.just(0) | _chips,
    ante_kind=st.sampled_from(["everyone", "big_blind"]),
    minutes=_minutes,
    note=_notes,
)
breaks = st.builds(Break, minutes=_minutes, note=_notes)
structures = (
    st.lists(levels | breaks, min_size=1, max_size=8)
    .filter(lambda rows: any(isinstance(row, Level) for row in rows))
    .map(tuple)
)
