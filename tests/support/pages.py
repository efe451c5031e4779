"""Screen sizes, and checks that hold for every page."""

from axe_playwright_python.base import AXE_SCRIPT, AxeResults

SMALL_PHONE = {"width": 320, "height": 568}
PHONE_ON_ITS_SIDE = {"width": 568, "height": 320}
PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1366, "height": 768}
TV = {"width": 1920, "height": 1080}

WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


RUN_AXE = """async ([within, runOnly]) => {
  const options = { runOnly, resultTypes: ["violations"], reporter: "no-passes" };
  return (await axe.run(within || document, options)).violations;
}"""


def assert_colours_accessible(page):
    """All that a change between light and dark can break."""
    assert_accessible(page, ["color-contrast", "link-in-text-block"])


def assert_accessible(page, rules=WCAG_AA, within=None):
    # Once for each page: loading axe, and its first run, cost more than all that follow.
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    results = AxeResults({"violations": page.evaluate(RUN_AXE, [within, rules])})
    assert not results.violations_count, results.generate_report()


def assert_no_sideways_scroll(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], (
        page.url
    )
