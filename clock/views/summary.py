"""The page from which a night is shared, as a picture or as text."""

from dataclasses import asdict

from csp.constants import SELF
from csp.decorators import csp_update
from django.utils.text import slugify

from clock.display.summary import Summary

# A phone offers to share an image that is held down, and a canvas is none.
shows_a_picture = csp_update({"img-src": [SELF, "data:"]})


def summary_context(summary: Summary) -> dict[str, object]:
    """For clock/parts/summary.html."""
    stem = slugify(f"{summary.title} {summary.details}", allow_unicode=True)
    return {"summary": summary, "picture": asdict(summary), "filename": f"{stem}.png"}
