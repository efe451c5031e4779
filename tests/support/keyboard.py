"""Going round a page by keyboard."""

from playwright.sync_api import expect

# Notes each control that takes the focus with no ring, or with something else drawn over it.
WATCH_FOCUS = """() => {
  window.faults = [];
  window.stops = 0;
  window.onkeyup = () => {
    const control = document.activeElement;
    if (control.matches("body, iframe")) return;
    stops += 1;
    const box = control.getClientRects()[0];
    const middle = (from, to, limit) => (Math.max(from, 0) + Math.min(to, limit)) / 2;
    const onTop = document.elementFromPoint(
      middle(box.left, box.right, innerWidth), middle(box.top, box.bottom, innerHeight));
    const name = control.outerHTML.slice(0, 120);
    if (!control.contains(onTop)) faults.push(`covered: ${name}`);
    if (getComputedStyle(control).outlineStyle === "none") faults.push(`no ring: ${name}`);
  };
}"""
MOST_STOPS = 120


def has_focus(control):
    return control.evaluate("(control) => control === document.activeElement")


def tab_to(page, name, role="button"):
    control = page.get_by_role(role, name=name, exact=True).first
    expect(control).to_be_visible()
    for _stop in range(MOST_STOPS):
        if has_focus(control):
            return control
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {name}")


def enter(page, name, role="button"):
    control = tab_to(page, name, role)
    page.keyboard.press("Enter")
    return control


def assert_focus_shows(page, keys=("Tab", "Shift+Tab")):
    """Go round the page with each key. Returns the number of stops."""
    # A button that takes no second tap just now would seem covered.
    expect(page.locator("[style*=pointer-events]")).to_have_count(0)
    page.evaluate(WATCH_FOCUS)
    for key in keys:
        for _stop in range(MOST_STOPS):
            page.keyboard.press(key)
            if page.evaluate("document.activeElement.matches('body, iframe')"):
                break
    faults = page.evaluate("faults")
    assert faults == [], faults
    return page.evaluate("stops")
