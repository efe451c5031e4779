"""Every example in the reference is sent, and gets the answer that is shown and described."""

import pytest

from tests.blindup.openapi.described import operation_at, operations
from tests.manual.examples import Reader, examples_on
from tests.manual.pages import REFERENCE

WITH_EXAMPLES = [page for page in REFERENCE if any(examples_on(page))]
# The owner's are sent in tests/computer.
ON_ANY_SERVER = [page for page in WITH_EXAMPLES if page.stem != "computer"]


@pytest.mark.django_db
@pytest.mark.parametrize("page", ON_ANY_SERVER, ids=lambda page: page.name)
def test_the_answers_shown_are_real(client, wait, page):
    Reader(client).work_down(page)


def test_every_operation_is_shown_succeeding():
    shown = {
        operation_at(example.method, example.address)["operationId"]
        for page in WITH_EXAMPLES
        for example in examples_on(page)
        if example.status < 400
    }
    assert shown == {operation["operationId"] for _method, _path, operation in operations()}


@pytest.mark.parametrize(
    ("shown", "real"),
    [
        ({"a": 1}, {"a": 1, "b": 2}),
        ({"a": 1, "…": None}, {"a": 2}),
        ({"a": "…", "…": None}, {"b": 2}),
        ([1, "…"], []),
        ([1], [1, 2]),
        (["$ID", "$ID"], [1, 2]),
    ],
)
def test_an_untrue_example_is_noticed(shown, real):
    assert Reader(None).filled(shown, real) != real
