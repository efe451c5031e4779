"""The blocks of a sheet, and what each row is. What the secretary has chosen beats the guess."""

from collections import Counter
from itertools import takewhile

from clubs.importing.readers import headings
from clubs.importing.readers.columns import columns_of, guess_columns
from clubs.importing.readers.figures import is_figure, place_in
from clubs.importing.readers.headings import NAMES, heading_score, meaning, names_a_night
from clubs.importing.readers.sheet import ACROSS, OF_A_RESULT, Block, Labels, Line, Sheet

# A row that only may be headings is not, if one that surely is comes this soon after it.
_LOOK_AHEAD = 4
_ROWS_JUDGED = 200


def blocks_of(sheet: Sheet, chosen: Labels) -> tuple[list[Block], Labels]:
    labels = _headings_and_titles(sheet.lines, chosen)
    blocks = _parted(sheet.lines, labels)
    for block in blocks:
        rows = [line for line in block.lines if str(line.line) not in labels]
        judged = [one for one in rows[:_ROWS_JUDGED] if one.said[1:] and not _summary(one.said[0])]
        block.columns = columns_of(block)
        is_alone = sheet.is_alone and len(blocks) == 1
        guess_columns(block, judged, is_alone)
        if not is_alone and _is_standings(sheet, block, labels):
            for column in block.having("points"):
                column.label = "unused" if block.having("total") else "total"
            for column in block.having("place"):
                column.label = "unused"
        for column in block.columns:
            key = f"{column.letter}{(block.headings or block.lines)[0].line}"
            labels[key] = column.label = chosen.get(key, chosen.get(column.letter, column.label))
        labels |= _row_labels(block, labels, chosen)
    return blocks, labels


def _headings_and_titles(lines: list[Line], chosen: Labels) -> Labels:
    scores = [heading_score(line.cells) for line in lines]
    labels: Labels = {}
    corner, last = None, -1
    for at, (line, score) in enumerate(zip(lines, scores, strict=True)):
        is_due = corner is None and max(scores[at : at + _LOOK_AHEAD + 1]) < 2
        is_second = 0 <= last == at - 1 and (not line[0] or meaning(line[0])[0])
        is_likely = score > 1 or (score and (is_due or is_second or line[0] == corner))
        if chosen.get(str(line.line), "headings" if is_likely else "") != "headings":
            continue
        above = lines[last + 1 : at] if corner is None else lines[max(last + 1, at - 6) : at]
        if above and _is_upper_half(above[-1], line):
            labels[str(above.pop().line)] = "headings"
        titles = above if corner is None else takewhile(_may_be_a_title, reversed(above))
        labels |= {str(title.line): "title" for title in titles}
        labels[str(line.line)] = "headings"
        corner, last = line[0], at
    labels |= {key: label for key, label in chosen.items() if key.isdecimal()}
    return {key: label for key, label in labels.items() if label != "results"}


def _may_be_a_title(line: Line) -> bool:
    """Such as "Final", "Week 1, 9 Jan" or "Players:, 12"."""
    first, *rest = line.said or [""]
    if len(rest) == 1 and meaning(first)[0]:
        return True
    is_words = not any(map(is_figure, line.cells))
    return is_words and (not rest or all(map(names_a_night, line.said)))


def _is_upper_half(upper: Line, lower: Line) -> bool:
    roles = Counter(meaning(cell)[0] for cell in lower.said)
    repeats = any(roles[role] > 1 for role in OF_A_RESULT)
    over_nights = sum(map(names_a_night, lower.said[:20])) > 1 and heading_score(upper.cells) > 0
    is_words = sum(map(is_figure, upper.said)) in (0, len(upper.said))
    return len(upper.said) > 1 and ((repeats and is_words) or over_nights)


def _parted(lines: list[Line], labels: Labels) -> list[Block]:
    """Headings that come again, as on each page or above each night, start no new block."""
    blocks, waiting = [Block()], list[Line]()
    for line in lines:
        if labels.get(str(line.line)) in ("title", "headings"):
            waiting.append(line)
            continue
        heads = [one for one in waiting if labels[str(one.line)] == "headings"]
        if heads and [one.cells for one in heads] != [one.cells for one in blocks[-1].headings]:
            blocks.append(Block(headings=heads))
        blocks[-1].lines += [*waiting, line]
        waiting = []
    blocks[-1].lines += waiting
    return [block for block in blocks if block.lines]


def _is_standings(sheet: Sheet, block: Block, labels: Labels) -> bool:
    """A list of points that is no night's, beside other blocks or worksheets."""
    if block.having("date", "name", *ACROSS) or any(one.is_grouped for one in block.columns):
        return False
    titles = [line for line in block.lines if labels.get(str(line.line)) == "title"]
    texts = [" ".join(line.said) for line in titles] or [sheet.tab]
    if titles and block.headings and titles[-1].line > block.headings[0].line:
        return False
    if headings.is_standings(texts[-1]):
        return True
    adds_up = any(column.role in ("summary", "total") for column in block.columns)
    is_a_night = block.having("place") and (titles or not sheet.is_alone) and not adds_up
    return not is_a_night and not any(map(headings.is_an_occasion, [*texts, sheet.tab]))


def _row_labels(block: Block, labels: Labels, chosen: Labels) -> Labels:
    names, places = block.wide(*NAMES), block.wide("place")
    is_listing = not block.having(*ACROSS) and not any(one.is_grouped for one in block.columns)
    is_turned = not is_listing and not names and bool(block.wide("date", "name"))
    found: Labels = {}
    in_standings = False
    has_several = [labels.get(str(one.line)) for one in block.lines].count("headings") > 1
    for line, below in zip(block.lines, [*block.lines[1:], block.lines[-1]], strict=True):
        key, said = str(line.line), line.said or [""]
        has_place = any(place_in(line[column.at]) for column in places)
        is_named = next((line[column.at] for column in names if line[column.at]), "")
        first, role = is_named or said[0], meaning(said[0])[0]
        if key in labels or key in chosen:
            pass
        elif is_turned and (role in ("total", "bonus") or (role == "points" and line[0])):
            found[key] = "bonus" if role == "bonus" else "total"
        elif is_turned and role in OF_A_RESULT and not line[0]:
            pass
        elif _summary(first) and not (has_place and is_named):
            found[key] = "unused"
        elif is_listing and not has_place and _is_title(block, line, below):
            found[key] = "title"
        elif in_standings and is_listing and not block.having("date", "name", "total"):
            found[key] = "total"
        if found.get(key, labels.get(key)) == "title":
            in_standings = has_several and headings.is_standings(" ".join(said))
    return found


def _summary(cell: str) -> bool:
    return headings.is_summary(cell) or meaning(cell)[0] == "bonus"


def _is_title(block: Block, line: Line, below: Line) -> bool:
    said = line.said
    if any(map(is_figure, line.cells)) or any(line[one.at] for one in block.having("date", "name")):
        return False
    starts_a_night = any(place_in(below[column.at]) == 1 for column in block.having("place"))
    return len(said) < 3 and (all(map(names_a_night, said)) or (starts_a_night and not said[1:]))
