import gc

import pytest
from django.utils import translation
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Tests that mostly wait go first, when CI has other checks to run meanwhile."""
    items.sort(key=lambda item: item.path.parent.name not in ("hosting", "engines"))


def pytest_collection_finish():
    """The tests and all that they import stay to the end, so spare the collector its looks."""
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown():
    """A club's copy is written by another thread, which must not meet the tables' emptying."""
    from clubs.files.copies import wait_for_copies

    wait_for_copies()


@pytest.fixture(autouse=True)
def _english():
    """A request leaves its language active, which would leak into the next test."""
    translation.activate("en")
