"""Holding a real request and its answer to the description."""

import re
from functools import cache
from urllib.parse import parse_qs

from jsonschema import Draft202012Validator

from blindup.openapi.document import document


@cache
def description():
    """With no room for keys that it does not name, which the served one leaves for later ones."""
    described = document()
    for schema in described["components"]["schemas"].values():
        schema.setdefault("additionalProperties", False)
    return described


def operations():
    for path, methods in description()["paths"].items():
        for method, operation in methods.items():
            yield method.upper(), path, operation


def operation_at(method, address):
    (found,) = (
        operation
        for its_method, path, operation in operations()
        if its_method == method
        and re.fullmatch(
            path.replace("{code}", "[^/]+").replace("{id}", r"(\d+|\$\w+)"), address.split("?")[0]
        )
    )
    return found


def validate(value, schema):
    Draft202012Validator(schema | {"components": description()["components"]}).validate(value)


def check(response, body=None):
    """Gives the answer's JSON. A request that succeeded must be as described too."""
    request, status = response.request, response.status_code
    operation = operation_at(request["REQUEST_METHOD"], request["PATH_INFO"])
    answers = operation["responses"]
    if status < 400:
        _check_request(operation, request, body)
    described = (
        answers[str(status)] if status < 400 else answers.get(str(status), answers["default"])
    )
    if "content" not in described:
        assert response.content == b""
        return None
    if response.streaming:
        assert response["Content-Type"] in described["content"]
        return None
    validate(response.json(), described["content"]["application/json"]["schema"])
    return response.json()


def _check_request(operation, request, body):
    named = {parameter["name"] for parameter in operation["parameters"]}
    assert parse_qs(request["QUERY_STRING"]).keys() <= named
    has_token = "HTTP_AUTHORIZATION" in request
    assert ({"token": []} if has_token else {}) in (operation["security"] or [{}])
    if body is not None:
        schema = operation["requestBody"]["content"]["application/json"]["schema"]
        closed = {"additionalProperties": False} if "properties" in schema else {}
        validate(body, schema | closed)
