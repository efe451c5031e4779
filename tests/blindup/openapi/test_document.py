"""The description is valid OpenAPI, and leaves out no route, method or type."""

import re

import pytest
from openapi_spec_validator import validate

from blindup.openapi.document import document
from clock.game.commands import COMMANDS
from tests.blindup.openapi.described import description, operation_at, operations
from tests.manual.pages import routes

API_ROUTES = sorted(route for route in routes() if route.startswith("/api/"))


def test_it_is_valid():
    validate(document())


def test_it_is_served_in_english_and_need_not_be_fetched_twice(client):
    served = client.get("/api/openapi.json", headers={"Accept-Language": "fr"})
    assert served.json() == document()
    again = client.get("/api/openapi.json", headers={"If-None-Match": served["ETag"]})
    assert again.status_code == 304


def test_it_describes_only_what_is_served():
    described = {
        re.sub(r"{(\w+)}", lambda name: name[1].upper(), one) for _, one, _ in operations()
    }
    assert described - routes() == set()


@pytest.mark.django_db
@pytest.mark.parametrize("route", API_ROUTES)
def test_it_has_every_method_of_every_route(client, route):
    club = client.post("/api/clubs", {"name": "Thursday"}, "application/json").json()
    address = route.replace("CODE", club["code"]).replace("ID", "1")
    refusal = client.put(address, headers={"Authorization": f"Bearer {club['token']}"})
    assert refusal.status_code == 405
    path = route.replace("CODE", "{code}").replace("ID", "{id}")
    described = {method for method, its_path, _ in operations() if its_path == path}
    assert described == set(refusal["Allow"].split(", ")) - {"HEAD", "OPTIONS"}


def test_it_has_every_command():
    body = operation_at("POST", "/api/games/CODE/commands")["requestBody"]
    mapping = body["content"]["application/json"]["schema"]["discriminator"]["mapping"]
    assert mapping.keys() == COMMANDS.keys()


def test_no_field_is_left_without_a_type():
    untyped = [
        f"{name}.{field}"
        for name, schema in description()["components"]["schemas"].items()
        for field, described in schema.get("properties", {}).items()
        if takes_anything(described)
    ]
    assert untyped == []


def takes_anything(schema):
    inner = [*schema.get("anyOf", ()), *schema.get("prefixItems", ())]
    inner += [schema["items"]] if "items" in schema else []
    is_typed = schema.keys() & {"type", "$ref", "anyOf", "enum", "const"}
    return not is_typed or any(map(takes_anything, inner))


def test_a_calculator_has_the_ranges_of_its_form():
    parameters = {one["name"]: one for one in operation_at("GET", "/structure/")["parameters"]}
    assert {"type": "integer", "minimum": 2, "maximum": 2_000} in (
        parameters["players"]["schema"]["anyOf"]
    )
    assert parameters["speed"]["schema"]["enum"] == ["slow", "standard", "fast"]
    assert [name for name, one in parameters.items() if one["required"]] == ["format"]
