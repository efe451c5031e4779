import re
from pathlib import Path

LONGEST_LINE = 160
# A template tag cannot be wrapped, so only this much of it counts.
COUNTED_OF_A_TAG = 80


def test_no_line_is_too_long():
    templates = sorted((Path(__file__).parent.parent / "templates").rglob("*.*"))
    too_long = [
        f"{template}:{number}"
        for template in templates
        for number, line in enumerate(template.read_text("utf-8").splitlines(), start=1)
        if len(re.sub("{%.*?%}", lambda tag: tag[0][:COUNTED_OF_A_TAG], line)) > LONGEST_LINE
    ]
    assert templates
    assert too_long == []
