"""The first page, on which most things are a tap or two away."""


def reach(page, selector):
    """Taps open the group and the fold that hold this element, and gives it."""
    target = page.locator(selector)
    for fold in target.locator("xpath=ancestor::details").all():
        if fold.get_attribute("open") is None:
            # By keyboard, since a spot that was just tapped takes no second tap.
            fold.locator("> summary").press("Enter")
    return target


def open_fold(page, name):
    reach(page, f"#{name}-fold > :nth-child(2)")


def open_levels(page):
    reach(page, "#presets")


def choose_from_menu(page, name):
    reach(page, "#site-menu > div").get_by_role("link", name=name).click()
