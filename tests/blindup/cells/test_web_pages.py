import pytest

from blindup.cells.web_pages import page_tables
from blindup.common.problems import Problem


def brief(page):
    tables = page_tables(page)
    return " | ".join(" / ".join(",".join(row.cells) for row in table.rows) for table in tables)


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<tr><td>a<td rowspan=2>b<td>c<tr><td>d<td>e", "a,b,c / d,b,e"),
        ("<tr><td rowspan=2 colspan=2>a<td>b<tr><td>c<tr><td>d", "a,a,b / a,a,c / d"),
        ("<tr><td rowspan=2><td>a<tr><td>b", ",a / ,b"),
        ("<tr><td rowspan=0>a<td>b<tr><td>c", "a,b / a,c"),
        ("<thead><th rowspan=9>a<th>b</thead><tbody><tr><td>c<td>d", "a,b / c,d"),
        (
            "<tr><td colspan=x>a<br>b<!-- c --><td><div>d</div><b>e</b>f<script>g</script>",
            "a b,d ef",
        ),
        ("<tr><td><table><tr><td>a<td>b</table>", "a,b"),
        ("<tr><td>a</table>So <b>far</b><table><tr><td>b", "a | So far | b"),
    ],
)
def test_cells_stand_where_a_browser_shows_them(page, expected):
    assert brief(f"<table>{page}</table>") == expected


def test_a_row_keeps_its_line():
    [table] = page_tables("<table>\r\n<tr><td>a\r\n\r\n<tr><td>b</table>")
    assert [row.line for row in table.rows] == [2, 4]


@pytest.mark.parametrize(
    ("page", "code"),
    [
        ("<table><tr><td colspan=900 rowspan=0>a" + "<tr>" * 900, "too_large"),
        ("<table><tr><td>" + "<b>" * 3_000 + "a", "unknown_format"),
    ],
    ids=["merged", "nested"],
)
def test_a_page_that_cannot_be_read_whole_is_refused(page, code):
    with pytest.raises(Problem) as refusal:
        page_tables(page)
    assert refusal.value.code == code
